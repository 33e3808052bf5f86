cimport cython
from streamx.core.records cimport content, flags, kinds, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Origins

@cython.final
cdef class XmlTracer:
    cdef Arena _arena
    cdef Origins _origins
    cdef int _opened, _closed, _leaf
    cdef Py_ssize_t _entity_end
    cdef bint _entity_has_markup, is_tag_rewritten

    cdef int added(self, int node, int parent) except -1
    cdef _add_from_entity(self, int node, int parent, int kind)
    cdef void closed(self, int node) noexcept
    cdef void enter_entity(self, Py_ssize_t end) noexcept
    @cython.locals(begin=Py_ssize_t, end=Py_ssize_t, leaf=int)
    cdef int end_token(self, Py_ssize_t after, int parent, int growing) except -1
