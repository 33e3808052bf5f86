cimport cython
from streamx.core.records cimport content
from streamx.core.syntax cimport tags, tokens
from streamx.core.tree.selects cimport Select
from streamx.core.tree.state cimport TreeState

cdef bint _is_in_template(TreeState tree) noexcept
cdef int start_form_in_table(TreeState tree) except -1
@cython.locals(in_template=bint)
cdef start_form(TreeState tree)
@cython.locals(in_template=bint)
cdef int end_form(TreeState tree) except -1
cdef int start_button(TreeState tree) except -1
cdef bint is_hidden_input(TreeState tree) except -1
cdef start_input(TreeState tree)
cdef bint _ends_select(TreeState tree) except -1
@cython.locals(enabled=bint)
cdef start_select(TreeState tree)
cdef bint close_options(TreeState tree, int spared) except -1
@cython.locals(in_disabled_group=bint, is_option=bint)
cdef int start_option_or_group(TreeState tree) except -1
@cython.locals(enabled=bint)
cdef int start_selectedcontent(TreeState tree) except -1
cdef Select _enclosing_select(TreeState tree)
