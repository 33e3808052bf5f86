cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport flags, lineage
from streamx.core.records.store cimport Store, View

cdef int copy_tree(Store source, int root, Store target, bint with_views) except -1
@cython.locals(view=View)
cdef int copy_record(Store source, int node, Store target, bint with_views) except -1
cdef int move_tree(Store source, int root, Store target) except -1
cdef int release(Store store, int root) except -1
cdef void release_later(Store store, int root) noexcept
@cython.locals(root=int)
cdef int release_passed(Store store) except -1
@cython.locals(kept=Store, inner=int)
cdef int _evacuate(Store store, int node) except -1
cdef int orphan(Store store, int node) except -1
@cython.locals(root=int, node=int)
cdef int sweep(Store store) except -1
