cimport cython
from streamx.core.records cimport flags, kinds
from streamx.core.syntax cimport forms, tags, tokens
from streamx.core.tree cimport groups, modes
from streamx.core.tree.state cimport TreeState

cdef bint initial(TreeState tree, int kind) except -1
cdef bint _is_ignored_end_tag(TreeState tree, int kind, bint head_counts) except -1
@cython.locals(is_explicit=bint)
cdef bint before_html(TreeState tree, int kind) except -1
@cython.locals(is_explicit=bint)
cdef bint before_head(TreeState tree, int kind) except -1
cdef bint _merged_html(TreeState tree, int kind) except -1
cdef bint in_head(TreeState tree, int kind) except -1
cdef int _suspend_head(TreeState tree, int entry) except -1
cdef int start_head_content(TreeState tree) except -1
cdef end_template(TreeState tree)
cdef int close_template(TreeState tree) except -1
@cython.locals(is_closed=bint)
cdef bint in_head_noscript(TreeState tree, int kind) except -1
@cython.locals(name=int)
cdef bint after_head(TreeState tree, int kind) except -1
cdef bint in_text(TreeState tree, int kind) except -1
cdef void _hold_head_for_base(TreeState tree) noexcept
