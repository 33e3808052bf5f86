cimport cython
from streamx.base cimport memory
from streamx.base.memory cimport Data
from streamx.store cimport content, flags, kinds, serializer
from streamx.store.serializer cimport Serializer
from streamx.store.store cimport Store
from streamx.syntax cimport rawtext, tags, tokens
from streamx.syntax.rawtext cimport RawScanner

cdef list _NAMES

cdef class HtmlSerializer(Serializer):
    cdef RawScanner _raw_scanner
    cdef int _raw
    cdef Py_ssize_t _raw_start
    cdef bint _drops_newline

    cdef bint can_stream(self, int node) noexcept
    cdef write_bytes(self, bytes data)
    cdef _start_at(self, int root, bint with_root)
    cdef write_start_tag(self, int node)
    cdef write_end_tag(self, int node)
    cdef _write_name(self, int node)
    @cython.locals(seen=cython.longlong)
    cdef bint _copy_attributes(self, int node) except -1
    @cython.locals(escape=bytes)
    cdef _escape(self, int node, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef _write_other_leaf(self, int node)
    cdef _write_text(self, int node)
    cdef int _content_state(self, int node) noexcept
    cdef _check_raw_content(self, int node, Py_ssize_t start, Py_ssize_t end)

@cython.locals(bit=cython.longlong)
cdef long long _name_bit(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
