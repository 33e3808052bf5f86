cimport cython
from streamx.core.records cimport flags
from streamx.core.syntax cimport tags, text, tokens
from streamx.core.tree cimport body, controls, foreign, groups, head, modes
from streamx.core.tree.state cimport TreeState

cdef bint in_table(TreeState tree, int kind) except -1
cdef bint _start_in_table(TreeState tree, int name) except -1
cdef bint _start_table_part(TreeState tree, int name) except -1
cdef int _clear_back_to(TreeState tree, int entry) except -1
cdef bint _foster(TreeState tree, int kind) except -1
cdef bint _may_be_wanted(TreeState tree) noexcept
cdef bint in_table_text(TreeState tree) except -1
cdef void _mark_stray(TreeState tree, int node) noexcept
cdef int end_table_text(TreeState tree) except -1
cdef int _place_pending_space(TreeState tree) except -1
@cython.locals(closes=bint)
cdef bint in_caption(TreeState tree, int kind) except -1
cdef bint _is_table_structure(TreeState tree, int kind) noexcept
@cython.locals(in_group=bint)
cdef bint in_column_group(TreeState tree, int kind) except -1
cdef int _open_section(TreeState tree) noexcept
@cython.locals(again=bint)
cdef bint in_table_body(TreeState tree, int kind) except -1
@cython.locals(closes=bint)
cdef bint in_row(TreeState tree, int kind) except -1
cdef bint in_cell(TreeState tree, int kind) except -1
cdef bint in_template(TreeState tree, int kind) except -1
cdef int close_row(TreeState tree) except -1
cdef int close_cell(TreeState tree) except -1
cdef int template_mode_for(int name) noexcept
