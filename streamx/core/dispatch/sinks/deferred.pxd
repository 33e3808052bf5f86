cimport cython
from streamx.core.dispatch cimport states
from streamx.core.dispatch.caller cimport Caller
from streamx.core.dispatch.program cimport Step
from streamx.core.nodes cimport node as nodes
from streamx.core.records cimport flags, kinds, sizes, transfer
from streamx.core.records.arena cimport Arena, View

@cython.final
cdef class Deferred:
    cdef Arena _arena
    cdef Caller _caller
    cdef dict _waiting
    cdef list _hidden

    @cython.locals(step=Step)
    cdef tuple _notify_watchers(self, int node, tuple steps)
    cdef int add(self, int node, tuple steps) except -1
    cdef Py_ssize_t held(self) except -1
    cdef int offer_all(self, int root) except -1
    cdef int offer_before_stop(self, int root) except -1
    @cython.locals(view=View, node=int)
    cdef int _offer_each(self, list queue, int boundary) except -1
    @cython.locals(shown=int)
    cdef int _hide_ancestors_of(self, int node) except -1
    cdef int _cut_from(self, int parent, int node, int boundary) except -1
