cimport cython
from streamx.base cimport buffer, memory
from streamx.base.buffer cimport Buffer
from streamx.store cimport flags, kinds
from streamx.store.follower cimport Follower
from streamx.store.store cimport Store
from streamx.syntax cimport forms, tags

@cython.final
cdef class RecordWriter:
    cdef Store _store
    cdef Follower _follower
    cdef object _limits
    cdef readonly long long max_depth
    cdef int _parent, _growing
    cdef Py_ssize_t _input_held
    cdef readonly Py_ssize_t max_token, depth
    cdef public Py_ssize_t line

    cdef bint wants_content(self) noexcept
    @cython.locals(index=Py_ssize_t)
    cdef open(self, bytes head, int name, list attributes, int bits)
    cpdef close(self)
    cdef bint is_in_text(self) noexcept
    cpdef add_text(self, str text)
    cpdef open_cdata(self)
    cpdef close_cdata(self)
    cpdef add_leaf(self, int kind, str data)
    cdef int _new_leaf(self, int kind, str text) except -1

@cython.locals(start=Py_ssize_t, at=Py_ssize_t)
cdef _write_value(Buffer out, bytes value)
