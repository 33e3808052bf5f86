cimport cython
from streamx.core.base cimport lock
from streamx.core.layout cimport prose
from streamx.core.layout.flow cimport Flow
from streamx.core.nodes cimport access, plain
from streamx.core.records cimport content, flags, kinds, namespaces, transfer, writing
from streamx.core.records.arena cimport Arena, View

cdef class Writable(View):
    cdef str _laid_out(self, Flow layout, list without)
    cdef tuple _for_lxml(self)
    cdef _view_of(self, Arena arena, int node)
    cdef Arena _detached_copy(self)

@cython.locals(view=View)
cdef set records_in(Arena arena, list nodes)
cdef bint _has_one_root(Arena arena, int document) except -1
