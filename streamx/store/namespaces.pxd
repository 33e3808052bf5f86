from streamx.store cimport content, flags, kinds, lineage
from streamx.store.store cimport Store

cpdef str prefix_of(Store store, int node)
cpdef dict declared_in(dict values)
cpdef bint is_declaration(str name) except -1
cpdef str declaration_for(str prefix)
cpdef dict bound_by(Store store, int node)
cpdef dict in_force(Store store, int node)
