cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport flags, lineage, transfer
from streamx.core.records.arena cimport Arena, View

cdef int _MANY

cdef unwrap(Arena arena, View view, bint may_wait)
@cython.locals(child=int, count=int)
cdef bint _has_many_children(Arena arena, int node) noexcept
@cython.locals(shell=int, child=int, is_shell=bint)
cdef int merge_shells(Arena arena, int node) except -1
@cython.locals(child=int, following=int)
cdef remove_shells(Arena arena, int node, int spared)
cdef bint _has_fewer_children(Arena arena, int node, int other) noexcept
@cython.locals(before=int, child=int, view=View)
cdef _swap_with_parent(Arena arena, int shell, int node)
