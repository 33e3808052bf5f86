cimport cython
from streamx.core.base cimport lock, memory
from streamx.core.layout cimport display, prose
from streamx.core.nodes cimport access, links
from streamx.core.nodes.node cimport Element, Node
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef object _new, _set_url, _set_text, _set_rel, _NEVER_SHOWN

@cython.final
cdef class LinkReader:
    cdef object _emit, _base_url

    @cython.locals(view=Node)
    cpdef read(self, object element)
    cdef _link_at(self, Arena arena, int node)

@cython.locals(text=str, only=int)
cdef _text_of(Arena arena, int link)
