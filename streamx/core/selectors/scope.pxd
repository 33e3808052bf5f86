cimport cython
from streamx.core.selectors.model cimport Test

cdef frozenset NO_TESTS

@cython.final
cdef class Scope:
    cdef int node
    cdef Py_ssize_t serial, index, counter_bytes
    cdef frozenset holding, lasting
    cdef tuple previous, passed
    cdef dict counts
    cdef object type
    cdef bint read_siblings

    cdef int reset(self, int node, Py_ssize_t serial, frozenset lasting, tuple passed) except -1
    cdef void take_children_of(self, Scope old) noexcept
