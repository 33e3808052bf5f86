cimport cython
from streamx.core.records cimport flags
from streamx.core.tree cimport groups
from streamx.core.tree.state cimport TreeState

cdef long long _FRAME_COST

cdef bint adopt(TreeState tree, int name) except -1
cdef int _lift_furthest_block(TreeState tree, int item, int entry) except -1
cdef int _copy_elements_between(TreeState tree, int entry, int block) except -1
cdef int _reopen_as(TreeState tree, int entry, int node) except -1
