cimport cython
from streamx.core.base cimport lock, memory
from streamx.core.base.options cimport Options
from streamx.core.records cimport content, flags, kinds
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, rawtext, tags, text, tokens
from streamx.core.syntax.diagnostics cimport Diagnostics
from streamx.core.syntax.tokenizer cimport Tokenizer
from streamx.core.tree cimport body, foreign, groups, hazards, head, modes, table
from streamx.core.tree cimport waiting
from streamx.core.tree.fast_path cimport FastPath
from streamx.core.tree.state cimport TreeState
from streamx.core.tree.tracing cimport Tracer

@cython.final
cdef class TreeBuilder:
    cdef TreeState tree
    cdef FastPath _fast_path
    cdef object _on_error

    cdef int set_up(self, Arena arena, int document, Follower follower, Options options) except -1
    @cython.locals(name=int, namespace=int)
    cdef int _start_fragment(self, str context) except -1
    @cython.locals(end=cython.longlong, is_overdue=bint, is_markup=bint)
    cdef bint run(self, Py_ssize_t budget, bint final) except -1
    @cython.locals(depth=Py_ssize_t, position=Py_ssize_t, now=cython.longlong)
    cdef int _take_over(self, TreeState tree, Tokenizer token) except -1
    cdef _process_text_in_runs(self, Diagnostics diagnostics, int state)
    cdef inline _process_text(self, TreeState tree, Tokenizer token)
    cdef inline bint _is_in_foreign_element(self) noexcept
    @cython.locals(in_body=bint)
    cdef inline bint _follows_body_rules(self) noexcept
    cdef inline bint _text_matters(self) noexcept
    cdef inline int _process_start_tag(self, TreeState tree, int name) except -1
    @cython.locals(ends_current=bint)
    cdef inline int _process_end_tag(self, TreeState tree, int name) except -1
    cdef _open_cdata(self, Tokenizer token)
    @cython.locals(is_after_body=bint)
    cdef inline int _process_markup(self, TreeState tree, Tokenizer token, int kind) except -1
    @cython.locals(has_closed_form=bint)
    cdef inline int _note_leftovers(self, Tracer tracer) except -1
    cdef inline int _dispatch(self, TreeState tree, int kind) except -1
    cdef inline bint _apply_mode(self, TreeState tree, int kind) except -1
    @cython.locals(is_comment=bint)
    cdef int _insert_comment(self, int kind) except -1
    @cython.locals(is_quirky=bint)
    cdef _process_doctype(self)
    cdef int _stop_parsing(self) except -1
