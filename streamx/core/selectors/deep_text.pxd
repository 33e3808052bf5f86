cimport cython
from streamx.core.records cimport content, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

@cython.locals(node=int, size=Py_ssize_t, found=Py_ssize_t, start=Py_ssize_t)
cdef dict search(Arena arena, int root, str sought, int from_depth)
@cython.locals(node=int, depth=int)
cdef bint is_deeper_than(Arena arena, int root, int most) noexcept
@cython.locals(count=int)
cdef int _count_ending_ancestors(Arena arena, int node, int root) noexcept
