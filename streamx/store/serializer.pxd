cimport cython
from streamx.base cimport memory
from streamx.base.buffer cimport Buffer
from streamx.base.memory cimport Data
from streamx.store cimport content, flags, kinds
from streamx.store.store cimport Store
from streamx.syntax cimport forms, rawtext, tags, text, tokens
from streamx.syntax.attributes cimport AttributeScanner
from streamx.syntax.rawtext cimport RawScanner

cdef list _NAMES

@cython.final
@cython.no_gc
cdef class Serializer:
    cdef Buffer out, _scratch
    cdef Store _store
    cdef AttributeScanner _scanner
    cdef list _raw_starts

    cdef write_tree(self, int root, bint with_root)
    @cython.locals(name=str, value=str, encoded=bytes)
    cdef write_start_tag(self, int node)
    cdef write_end_tag(self, int node)
    cdef _write_name(self, int node)
    @cython.locals(seen=cython.longlong)
    cdef bint _copy_attributes(self, int node) except -1
    cdef _write_value(self, int node, Data data, Py_ssize_t start, Py_ssize_t end, int form)
    @cython.locals(escape=bytes)
    cdef _write_escaped(self, int node, Data data, Py_ssize_t start, Py_ssize_t end, int form)
    cdef write_child(self, int node)
    cdef _write_leaf(self, int node, bint in_parent)
    cdef _write_text(self, int node, int parent)
    cdef int _content_state(self, int node) noexcept
    cdef _check_raw_content(self, int node, Py_ssize_t start, Py_ssize_t end)
    cdef _error(self, int node, str problem, str advice)

cdef bint is_void(Store store, int node) noexcept
@cython.locals(bit=cython.longlong)
cdef long long _name_bit(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(seen=cython.uchar)
cdef bint _may_need_escapes(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef str html_of(Store store, int node, bint with_root)
