cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport flags
from streamx.core.syntax cimport forms, tags, text, tokens
from streamx.core.tree cimport groups
from streamx.core.tree.state cimport TreeState

cdef int groups_of(int name, int namespace) noexcept
cdef insert(TreeState tree, int namespace)
cdef str _label(TreeState tree)
@cython.locals(entry=int)
cdef bint process(TreeState tree, int kind) except -1
cdef bint _is_integrated(TreeState tree, int kind) noexcept
cdef bint _leaves_foreign_content(TreeState tree, int kind) except -1
cdef int _insert_text(TreeState tree) except -1
cdef int report_nuls(TreeState tree) except -1
