cimport cython
from streamx.store cimport flags, lineage, transfer
from streamx.store.store cimport Store

cdef int TOP

@cython.locals(run=Store, ancestor=int)
cdef Store new_run(Store store, int parent)
cdef add_to_run(Store run, Store store, int node)
@cython.locals(pruned=Store, copy=int, node=int)
cdef Store without(Store store, int root, set unwanted)
