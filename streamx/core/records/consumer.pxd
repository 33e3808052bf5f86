cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport kinds
from streamx.core.records.arena cimport Arena

cdef class Consumer:
    cdef bint _open(self, Arena arena, int element) except -1
    cdef int _leaf(self, Arena arena, int node) except -1
    cdef int _close(self) except -1
    cdef object _take(self, bint is_last)
    cdef bint _ignores(self, Arena arena, int element) except -1

cdef int feed(Consumer consumer, Arena arena, int root) except -1
cdef int feed_content(Consumer consumer, Arena arena, int root) except -1
