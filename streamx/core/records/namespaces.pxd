from streamx.core.base cimport memory
from streamx.core.records cimport content, flags, kinds, lineage
from streamx.core.records.arena cimport Arena
from streamx.core.syntax.attributes cimport AttributeScanner

cpdef str prefix_of(Arena arena, int node)
cpdef dict declared_in(dict values)
cpdef bint is_declaration(str name) except -1
cpdef str declaration_for(str prefix)
cpdef dict bound_by(Arena arena, int node)
cpdef dict in_force(Arena arena, int node)
cpdef str look_up(Arena arena, int node, str prefix)
cpdef dict borrowed_declarations(Arena arena, int root)
@cython.locals(is_made=bint)
cdef int adopt(Arena arena, int root) except -1
cdef bint _adopt_element(Arena arena, int node) except -1
cdef bint hand_down(Arena arena, int node, int heir) except -1
cdef bint is_plain_element(Arena arena, int node) except -1
