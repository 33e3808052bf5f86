cimport cython
from streamx.core.dispatch.lossless cimport probing
from streamx.core.records cimport flags, folds, kinds, origin_bits, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Origins

@cython.locals(parsed=Arena, inner=Origins, copies=dict, node=int, copy=int)
cdef int unfold(Arena arena, Origins origins, int fold) except -1
cdef int unfold_inside(Arena arena, Origins origins, int root) except -1
cdef str _context_of(Arena arena, int fold)
cdef int fill(Arena arena, Origins origins, int node) except -1
