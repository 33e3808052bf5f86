cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport content, flags, kinds, late_tags
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, forms, tags

cdef bytes _XHTML_BASE, _XHTML_TEMPLATE

@cython.final
cdef class RecordWriter:
    cdef Arena _arena
    cdef Follower _follower
    cdef object _limits
    cdef Buffer _tag
    cdef readonly long long max_depth, max_held
    cdef int _parent, _growing
    cdef Py_ssize_t _input_held, _template_depth
    cdef readonly Py_ssize_t max_token, depth
    cdef public Py_ssize_t line
    cdef public bint discards

    cdef bint wants_content(self) noexcept
    @cython.locals(index=Py_ssize_t)
    cpdef open_html(self, str name, list pairs, int bits)
    cdef open(self, Buffer tag, int name, int bits)
    cdef _note_if_base(self, int node)
    cdef bint _is_html(self, int node, int name, bytes as_xhtml) except -1
    cpdef close(self)
    cpdef add_text(self, str text)
    cdef add_bytes(self, bytes text)
    cdef add_characters(self, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef open_cdata(self)
    cdef close_cdata(self)
    cpdef add_leaf(self, int kind, str data)
    cdef add_encoded_leaf(self, int kind, bytes data)
    cdef int _new_leaf(self, int kind, Data data, Py_ssize_t start, Py_ssize_t end) except -1

cdef write_pair(Buffer out, bytes name, bytes value)
@cython.locals(at=Py_ssize_t)
cdef write_quoted(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end)
