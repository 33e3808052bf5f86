cimport cython
from streamx.base cimport memory
from streamx.store cimport flags, lineage
from streamx.store.store cimport Store, View

cdef int copy_tree(Store source, int root, Store target, bint with_views) except -1
@cython.locals(view=View)
cdef int copy_record(Store source, int node, Store target, bint with_views) except -1
cdef int move_tree(Store source, int root, Store target) except -1
cdef release(Store store, int root)
@cython.locals(kept=Store, inner=int)
cdef _evacuate(Store store, int node)
cdef orphan(Store store, int node)
@cython.locals(root=int, node=int)
cdef sweep(Store store)
