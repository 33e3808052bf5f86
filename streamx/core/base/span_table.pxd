cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data

cdef uint64_t _SPREAD, _WORD, _SEED
cdef Py_ssize_t _HASH, _GROUP, _LENGTH, _VALUE, _KEY

@cython.final
cdef class SpanTable:
    cdef object _entry_block, _slot_block
    cdef uint64_t* _entries
    cdef int* _slots
    cdef Py_ssize_t _capacity, _mask, size, count

    @cython.locals(code=uint64_t, slot=Py_ssize_t, entry=Py_ssize_t)
    cdef int get(self, uint64_t group, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef inline bint _has_key(self, Py_ssize_t entry, uint64_t group, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    @cython.locals(entry=Py_ssize_t, at=Py_ssize_t)
    cdef int add(self, uint64_t group, Data data, Py_ssize_t start, Py_ssize_t end, int value) except -1
    @cython.locals(entry=Py_ssize_t)
    cdef int _rehash(self, Py_ssize_t least_slots) except -1
    @cython.locals(slot=Py_ssize_t)
    cdef void _place(self, Py_ssize_t entry) noexcept

cdef Py_ssize_t _entry_size(Py_ssize_t length) noexcept
@cython.locals(code=uint64_t)
cdef uint64_t _hash_of(uint64_t group, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
