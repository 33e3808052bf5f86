cimport cython
from streamx.core.records cimport flags, kinds, lineage, transfer
from streamx.core.records.store cimport Store
from streamx.core.syntax cimport forms, tags

cdef int TOP

@cython.locals(run=Store, ancestor=int)
cdef Store new_run(Store store, int parent)
cdef add_to_run(Store run, Store store, int node)
@cython.locals(pruned=Store, copy=int, node=int)
cdef Store without(Store store, int root, set unwanted)
