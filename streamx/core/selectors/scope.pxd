cimport cython
from streamx.core.selectors.model cimport Test

cdef frozenset _NONE

@cython.final
cdef class Scope:
    cdef int node
    cdef Py_ssize_t serial, index, counter_bytes
    cdef frozenset holding, lasting
    cdef list previous, passed
    cdef dict counts
    cdef object type
    cdef bint read_siblings

    cdef int reset(self, int node, Py_ssize_t serial) except -1
    cdef void take_children_of(self, Scope old) noexcept
