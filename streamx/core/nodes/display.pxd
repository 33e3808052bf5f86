cimport cython
from streamx.core.base cimport memory
from streamx.core.nodes cimport roles
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, tags

cdef bytes _ROLES, _XHTML
cdef dict _IDS

@cython.locals(tag=int)
cdef int role_of(Arena arena, int node, bint as_html) except -1
@cython.locals(name=str)
cdef int _tag_in_xml(Arena arena, int node, bint as_html) except -1
cdef bint is_hidden(Arena arena, int node) except -1
