cimport cython
from streamx.core.records cimport content, kinds
from streamx.core.records.store cimport Store

@cython.locals(parent=int, children=list)
cdef dict dict_of(Store store, int root)
cdef dict _fields(Store store, int node)
