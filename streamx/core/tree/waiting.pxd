cimport cython
from streamx.core.records cimport flags
from streamx.core.syntax cimport tags
from streamx.core.tree cimport groups
from streamx.core.tree.selects cimport Select
from streamx.core.tree.state cimport TreeState

cdef long long _TEXT_STEP

@cython.locals(
    select=Select, at=Py_ssize_t, is_in_select=bint,
    key=cython.longlong, oldest=cython.longlong,
)
cdef expire_before(TreeState tree, long long too_old, bint looks_ahead)
cdef expire(TreeState tree, bint looks_ahead)
@cython.locals(step=cython.longlong)
cdef bint expire_in_text(TreeState tree, long long end) except -1
cdef bint _awaits_repair(TreeState tree, long long opened_at, bint is_table) except -1
cdef bint give_up(TreeState tree) except -1
@cython.locals(is_movable=bint)
cdef bint may_repair_late(TreeState tree, bint counts_tables) except -1
