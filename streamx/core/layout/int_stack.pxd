cimport cython
from streamx.core.base cimport memory

@cython.final
cdef class IntStack:
    cdef object _block
    cdef int* items
    cdef Py_ssize_t size, _capacity

    cdef int push(self, int value) except -1
    cdef int pop(self) noexcept
