cimport cython
from streamx.core.records cimport flags, transfer
from streamx.core.syntax cimport forms, tags, text, tokens
from streamx.core.tree cimport adoption, controls, foreign, groups, head, modes
from streamx.core.tree.state cimport TreeState

cdef bint in_body(TreeState tree, int kind) except -1
@cython.locals(starts_with_nul=bint)
cdef int insert_text(TreeState tree, Py_ssize_t end) except -1
cdef bint end_of_file_in_template(TreeState tree) except -1
cdef int _report_unclosed(TreeState tree) except -1
cdef int start_tag(TreeState tree, int name) except -1
cdef int _start_special(TreeState tree, int name, int bits) except -1
cdef _start_preformatted(TreeState tree, int name)
cdef int _start_void(TreeState tree) except -1
cdef int _start_heading(TreeState tree) except -1
cdef int _start_item(TreeState tree, int name) except -1
cdef int _start_formatting(TreeState tree, int name) except -1
@cython.locals(closes_another=bint, survives=bint)
cdef int _close_enclosing_link(TreeState tree) except -1
@cython.locals(spared=int)
cdef int _start_ruby_part(TreeState tree, int name) except -1
cdef int _start_table(TreeState tree) except -1
cdef _start_frameset(TreeState tree)
cdef bint _end_tag(TreeState tree, int name) except -1
cdef bint _end_in_scope(TreeState tree, int entry, int spared) except -1
@cython.locals(heading=int)
cdef int _end_heading(TreeState tree, int name) except -1
cdef bint _end_body(TreeState tree) except -1
@cython.locals(entry=int)
cdef int _end_other(TreeState tree, int name) except -1
cdef bint after_body(TreeState tree, int kind) except -1
@cython.locals(inside=bint)
cdef bint around_frameset(TreeState tree, int kind) except -1
cdef int _keep_only_space(TreeState tree) except -1
@cython.locals(is_next=bint)
cdef bint _continues_source(TreeState tree) noexcept
