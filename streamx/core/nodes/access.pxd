cimport cython
from streamx.core.records cimport content, flags, kinds, lineage
from streamx.core.records.arena cimport Arena

cdef int _LONG

cdef check_content(Arena arena, int node)
cdef check_siblings(Arena arena, int node)
@cython.locals(start=int, steps=int)
cdef int _edit_root(Arena arena, int node) except -1
cdef check_edit(Arena arena, int node)
cdef check_children_edit(Arena arena, int node)
cdef bint is_movable(Arena arena, int node) except -1
cdef check_move(Arena arena, int node)
cdef check_place_edit(Arena arena, int node)
cdef _refusal(Arena arena, int node)
