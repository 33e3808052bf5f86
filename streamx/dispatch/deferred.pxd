cimport cython
from streamx.dispatch.caller cimport Caller
from streamx.dispatch.program cimport Step
from streamx.nodes cimport node as nodes
from streamx.store cimport transfer
from streamx.store.store cimport Store, View

@cython.final
cdef class Deferred:
    cdef Store _store
    cdef Caller _caller
    cdef dict _waiting

    cdef add(self, int node, tuple steps)
    @cython.locals(view=View, node=int)
    cdef offer_all(self, int root)
    cdef _cut_from(self, int parent, int node, int boundary)
