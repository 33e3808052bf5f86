cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport flags
from streamx.core.records.arena cimport Arena

@cython.final
cdef class Lineage:
    cdef tuple outer
    cdef int kind, name, form, bits
    cdef long long line
    cdef bytes span
    cdef bint seen

    cdef int describe(self, Arena arena, int node, Lineage outer) except -1

cdef Lineage lineage_of(Arena arena, int node)
cdef Lineage _known(Arena arena, int node)
cdef int _remember(Arena arena, int node, Lineage lineage) except -1
cdef forget(Arena arena, int node)
cdef bint was_seen(Arena arena, int node) except -1
cdef int pass_on(Arena arena, int node, int heir) except -1
@cython.locals(lineage=Lineage)
cdef int parent_of(Arena arena, int node) except -1
cdef int reach_parent(Arena arena, int node) except -1
