cimport cython
from streamx.core.base cimport lock
from streamx.core.nodes cimport access, plain, prose
from streamx.core.records cimport content, flags, kinds, namespaces, transfer, writing
from streamx.core.records.arena cimport Arena, View

cdef class Writable(View):
    cdef tuple _for_lxml(self)
    cdef _view_of(self, Arena arena, int node)
    cdef Arena _detached_copy(self)

cdef bint _has_one_root(Arena arena, int document) except -1
