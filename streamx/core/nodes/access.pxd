cimport cython
from streamx.core.records cimport content, flags, kinds, lineage
from streamx.core.records.store cimport Store

cdef int _LONG

cdef check_content(Store store, int node)
cdef check_siblings(Store store, int node)
@cython.locals(start=int, steps=int)
cdef int _edit_root(Store store, int node) except -1
cdef check_edit(Store store, int node)
cdef check_children_edit(Store store, int node)
cdef bint is_movable(Store store, int node) except -1
cdef check_move(Store store, int node)
cdef check_place_edit(Store store, int node)
cdef _refusal(Store store, int node)
