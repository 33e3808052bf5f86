cimport cython
from streamx.core.selectors.model cimport Test

cdef int NOT_CACHED

@cython.final
cdef class PausedCount:
    cdef int last
    cdef Py_ssize_t count, repairs, steps

    cdef int set_up(self, int last, Py_ssize_t count, Py_ssize_t repairs, Py_ssize_t steps) except -1

@cython.final
cdef class PausedSearch:
    cdef int parent, done, depth
    cdef Py_ssize_t repairs

    cdef int set_up(self, int parent, int done, int depth, Py_ssize_t repairs) except -1

@cython.final
cdef class Memo:
    cdef dict _by_node

    cpdef clear(self)
    cdef int forget(self, int node) except -1
    cdef Py_ssize_t answer(self, Test test, int node) except -2
    cdef int set_answer(self, Test test, int node, Py_ssize_t answer) except -1
    cdef int inner_answer(self, Test test, int node) except -2
    cdef int set_inner_answer(self, Test test, int node, int answer) except -1
    cdef PausedCount paused_count(self, Test test, int node)
    @cython.locals(paused=PausedCount)
    cdef PausedCount pause_count(self, Test test, int node)
    cdef PausedSearch paused_search(self, Test test, int node)
    @cython.locals(paused=PausedSearch)
    cdef PausedSearch pause_search(self, Test test, int node)
    @cython.locals(entries=dict)
    cdef inline object _get(self, object key, int node)
    @cython.locals(entries=dict)
    cdef int _set(self, object key, int node, object entry) except -1
