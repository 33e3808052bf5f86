cimport cython
from streamx.dispatch.caller cimport Caller
from streamx.dispatch.program cimport Step
from streamx.nodes cimport node as nodes
from streamx.store cimport flags, transfer
from streamx.store.store cimport Store, View

@cython.final
cdef class Deferred:
    cdef Store _store
    cdef Caller _caller
    cdef dict _waiting
    cdef list _hidden

    cdef add(self, int node, tuple steps)
    cdef offer_all(self, int root)
    cdef offer_before_stop(self, int root)
    @cython.locals(view=View, node=int)
    cdef _offer_each(self, list queue, int boundary)
    @cython.locals(shown=int)
    cdef _hide_ancestors_of(self, int node)
    cdef _cut_from(self, int parent, int node, int boundary)
