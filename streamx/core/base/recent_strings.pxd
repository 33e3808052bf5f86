cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data

cdef Py_ssize_t _LONGEST
cdef int _SLOT_BITS
cdef uint64_t _SPREAD, _WORD

@cython.final
cdef class RecentStrings:
    cdef list _strings

    @cython.locals(found=str)
    cdef str get(self, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef str add(self, Data data, Py_ssize_t start, Py_ssize_t end, str string)

@cython.locals(word=uint64_t)
cdef inline Py_ssize_t _slot_of(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
