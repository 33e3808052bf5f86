cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport memory

cdef uint64_t _SPREAD, _WORD

@cython.final
cdef class WordTable:
    cdef tuple _blocks
    cdef int* _numbers
    cdef uint64_t* _words

    @cython.locals(slot=Py_ssize_t)
    cdef inline Py_ssize_t _slot_of(self, uint64_t word) noexcept
    cdef int number_of(self, uint64_t word) noexcept
