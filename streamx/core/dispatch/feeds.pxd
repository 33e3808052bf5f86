cimport cython
from streamx.core.base cimport lock
from streamx.core.records cimport consumer as consumers
from streamx.core.records.arena cimport Arena
from streamx.core.records.consumer cimport Consumer

@cython.final
cdef class Subscription:
    cdef readonly object make, emit

@cython.final
cdef class Feed:
    cdef Arena _arena
    cdef Consumer _consumer
    cdef object _emit
    cdef Py_ssize_t _slot, _declined
    cdef Feed next

    cdef int set_up(self, Arena arena, Subscription subscription, Py_ssize_t slot) except -1
    cdef int open(self, int element) except -1
    cdef int close(self) except -1
    cdef int subtree(self, int root) except -1
    cdef int text(self, Py_ssize_t slot, int node) except -1
    @cython.locals(is_ignored=bint)
    cdef bint ignores(self, int element) except -1
    cdef int flush(self, bint is_last) except -1

@cython.locals(first=Feed, feed=Feed, at=Py_ssize_t)
cdef Feed feed_for(Arena arena, list functions, tuple slots)
