cimport cython
from streamx.store cimport content, flags, kinds, lineage
from streamx.store.store cimport Store

cdef check_content(Store store, int node)
cdef check_siblings(Store store, int node)
cdef int _edit_root(Store store, int node) noexcept
cdef check_edit(Store store, int node)
cdef check_children_edit(Store store, int node)
cdef bint is_movable(Store store, int node) noexcept
cdef check_move(Store store, int node)
cdef check_place_edit(Store store, int node)
cdef _refusal(Store store, int node)
