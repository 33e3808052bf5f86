cimport cython
from streamx.core.records cimport content, kinds
from streamx.core.records.arena cimport Arena

@cython.locals(parent=int, children=list)
cdef dict dict_of(Arena arena, int root)
cdef dict _fields(Arena arena, int node)
