cimport cython
from streamx.store cimport content
from streamx.syntax cimport tags, tokens
from streamx.tree.selects cimport Select
from streamx.tree.state cimport TreeState

@cython.locals(in_template=bint)
cdef start_form(TreeState tree)
@cython.locals(in_template=bint)
cdef end_form(TreeState tree)
cdef start_button(TreeState tree)
cdef bint is_hidden_input(TreeState tree) except -1
cdef start_input(TreeState tree)
cdef bint _ends_select(TreeState tree) except -1
@cython.locals(enabled=bint)
cdef start_select(TreeState tree)
cdef bint close_options(TreeState tree, int spared) except -1
@cython.locals(in_disabled_group=bint, is_option=bint)
cdef start_option_or_group(TreeState tree)
@cython.locals(enabled=bint)
cdef start_selectedcontent(TreeState tree)
cdef Select _enclosing_select(TreeState tree)
