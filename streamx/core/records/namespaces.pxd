from streamx.core.base cimport memory
from streamx.core.records cimport content, flags, kinds, lineage
from streamx.core.records.store cimport Store
from streamx.core.syntax.attributes cimport AttributeScanner

cpdef str prefix_of(Store store, int node)
cpdef dict declared_in(dict values)
cpdef bint is_declaration(str name) except -1
cpdef str declaration_for(str prefix)
cpdef dict bound_by(Store store, int node)
cpdef dict in_force(Store store, int node)
cpdef str look_up(Store store, int node, str prefix)
cpdef dict borrowed_declarations(Store store, int root)
@cython.locals(is_made=bint)
cdef int adopt(Store store, int root) except -1
cdef bint _adopt_element(Store store, int node) except -1
cdef bint hand_down(Store store, int node, int heir) except -1
cdef bint is_plain_element(Store store, int node) except -1
