cimport cython
from streamx.core.base cimport memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport content, flags, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef class Serializer:
    cdef Buffer out, _scratch
    cdef bint declares_utf8
    cdef Arena _arena
    cdef AttributeScanner _scanner

    cdef write_tree(self, int root, bint with_root)
    cdef write_child(self, int root)
    cdef write_bytes(self, bytes data)
    cdef bint can_stream(self, int node) noexcept
    cdef write_start_tag(self, int node)
    cdef write_end_tag(self, int node)
    cdef _start_at(self, int root, bint with_root)
    cdef _write_text(self, int node)
    cdef _write_other_leaf(self, int node)
    cdef _escape(self, int node, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef _write_escaped(self, int node, Data data, Py_ssize_t start, Py_ssize_t end, int form)
    cdef _write_string(self, int node, str string)
    cdef _write_attributes(self, int node, dict values)
    cdef bint _may_declare_charset(self, int node) except -1
    cdef dict _attributes(self, int node)
    cdef _error(self, int node, str problem, str advice)

cdef bint is_void(Arena arena, int node) noexcept
cdef bint is_void_name(int name) noexcept
