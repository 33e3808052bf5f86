cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport flags
from streamx.core.records.arena cimport Arena
from streamx.core.xpath cimport data_model
from streamx.core.xpath.data_model cimport Item

@cython.final
cdef class NodeStack:
    cdef Arena _arena
    cdef object _block, _rank_block
    cdef Item* items
    cdef int* _ranks
    cdef Py_ssize_t size, _capacity
    cdef long long _steps

    cdef int set_up(self, Arena arena) except -1
    cdef int push(self, Item item) except -1
    cdef void drop(self, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef void reverse(self, Py_ssize_t start) noexcept
    cdef int sort(self, Py_ssize_t start) except -1
    cdef Py_ssize_t _run_end(self, Py_ssize_t at, Py_ssize_t end) except -1
    cdef int _merge(self, Py_ssize_t left, Py_ssize_t middle, Py_ssize_t end) except -1
    cdef bint precedes(self, Item item, Item other) except -1
    cdef bint is_inside(self, int node, int ancestor) noexcept
    cdef int _rank(self, int top) except -1
    cdef bint _precedes_by_links(self, int one, int two) noexcept
    cdef int _depth(self, int node) noexcept
