cimport cython
from streamx.base cimport memory
from streamx.store cimport content, flags, kinds
from streamx.store.follower cimport Follower
from streamx.store.store cimport Store
from streamx.syntax cimport forms, rawtext, tags, text, tokens
from streamx.syntax.diagnostics cimport Diagnostics
from streamx.tree cimport body, foreign, groups, head, modes, table
from streamx.tree.state cimport TreeState

@cython.final
cdef class TreeBuilder:
    cdef TreeState tree
    cdef object _on_error
    cdef bint _refuses_xml, _expects_html_root

    @cython.locals(name=int, namespace=int)
    cdef _start_fragment(self, str context)
    cdef bint run(self, Py_ssize_t budget, bint final) except -1
    cdef _process_text_in_runs(self, Diagnostics diagnostics, int state)
    cdef inline _process_text(self)
    cdef inline bint _is_in_foreign_element(self) noexcept
    @cython.locals(in_body=bint)
    cdef inline bint _follows_body_rules(self) noexcept
    cdef inline bint _text_matters(self) noexcept
    cdef inline _process_start_tag(self)
    @cython.locals(ends_current=bint)
    cdef inline _process_end_tag(self)
    cdef inline _process_markup(self, int kind)
    cdef inline _dispatch(self, int kind)
    cdef inline bint _apply_mode(self, int kind) except -1
    @cython.locals(is_comment=bint)
    cdef _insert_comment(self, int kind)
    cdef _check_root(self)
    @cython.locals(is_quirky=bint)
    cdef _process_doctype(self)
    cdef _stop_parsing(self)
