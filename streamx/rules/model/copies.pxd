cimport cython
from streamx.core.records cimport flags, kinds, lineage, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, tags

cdef int TOP

@cython.locals(run=Arena, ancestor=int)
cdef Arena new_run(Arena arena, int parent)
cdef add_to_run(Arena run, Arena arena, int node)
@cython.locals(pruned=Arena, copy=int, node=int)
cdef Arena without(Arena arena, int root, set unwanted)
