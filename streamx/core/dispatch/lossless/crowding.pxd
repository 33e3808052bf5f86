cimport cython
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.records cimport content, flags, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins

cdef int _MOST_ALIKE, _DEEPEST_SEARCH

@cython.locals(is_edited=bint, alike=int, other=int)
cdef bint is_changed_by(Arena arena, Origins origins, Path path, int node, bint is_patched) except -1
@cython.locals(depth=int, other=int)
cdef list _open_namesakes(Arena arena, Path path, int node)
@cython.locals(gap=Gap)
cdef bint _evicts_in_source(Origins origins, Path path, int node) except -1
