cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport flags, lineage
from streamx.core.records.arena cimport Arena, View

cdef int copy_tree(Arena source, int root, Arena target, bint with_views) except -1
@cython.locals(view=View)
cdef int copy_record(Arena source, int node, Arena target, bint with_views) except -1
cdef int move_tree(Arena source, int root, Arena target) except -1
cdef int release(Arena arena, int root) except -1
cdef void release_later(Arena arena, int root) noexcept
@cython.locals(root=int)
cdef int release_passed(Arena arena) except -1
@cython.locals(kept=Arena, inner=int)
cdef int _evacuate(Arena arena, int node) except -1
cdef int orphan(Arena arena, int node) except -1
@cython.locals(root=int, node=int)
cdef int sweep(Arena arena) except -1
