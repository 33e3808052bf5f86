cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport flags
from streamx.core.records.store cimport Store

@cython.final
cdef class Lineage:
    cdef tuple outer
    cdef int kind, name, form, bits
    cdef long long line
    cdef bytes span
    cdef bint seen

    cdef int describe(self, Store store, int node, Lineage outer) except -1

cdef Lineage lineage_of(Store store, int node)
cdef Lineage _known(Store store, int node)
cdef int _remember(Store store, int node, Lineage lineage) except -1
cdef forget(Store store, int node)
cdef bint was_seen(Store store, int node) except -1
cdef int pass_on(Store store, int node, int heir) except -1
@cython.locals(lineage=Lineage)
cdef int parent_of(Store store, int node) except -1
cdef int reach_parent(Store store, int node) except -1
