cimport cython
from streamx.core.base cimport memory
from streamx.core.base.options cimport Options
from streamx.core.source.decoder cimport Decoder
from streamx.core.records cimport content, flags, kinds, late_tags, lineage
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, rawtext, tags, text, tokens
from streamx.core.syntax.diagnostics cimport Diagnostics
from streamx.core.syntax.tokenizer cimport Tokenizer
from streamx.core.tree cimport groups, modes
from streamx.core.tree.formatting cimport FormattingList
from streamx.core.tree.stack cimport Stack
from streamx.core.tree.tracing cimport Tracer

cdef long long _FREE_EXPANSION, _FOR_EVER
cdef int* _GROUPS

@cython.final
cdef class TreeState:
    cdef Arena arena
    cdef Follower follower
    cdef Tokenizer token
    cdef FormattingList formatting
    cdef Stack stack
    cdef Tracer tracer
    cdef int* groups
    cdef Diagnostics diagnostics
    cdef object limits
    cdef Decoder decoder
    cdef long long max_depth, max_token, window, now, deadline, awaited_repair, _copied
    cdef int document, mode, original_mode, context, head, pending_space, stray_text, before, inserted
    cdef bint scripting, has_form, frameset_ok, fostering, skip_newline, has_skipped_text, acknowledged, continues_text
    cdef list template_modes
    cdef dict _root_attributes
    cdef int _html_token, _body_token

    cdef bint is_as_new(self) noexcept
    cdef int set_up(self, Arena arena, int document, Follower follower, Options options) except -1
    @cython.locals(is_tag=bint)
    cdef int error(self, str code) except -1
    cdef int unexpected(self, int kind) except -1
    cdef limit_error(self, str name, str what)
    cdef Py_ssize_t line(self) except -1
    @cython.locals(token=Tokenizer)
    cdef Py_ssize_t _line_of_stray(self) except -1
    cdef int catch_up(self) except -1
    cdef void stop_awaiting_base(self) noexcept
    cdef note_base(self)
    cdef inline int find_place(self, int entry, bint for_element) except -1
    cdef int _find_foster_place(self, bint for_element) except -1
    cdef inline void place(self, int node, int parent, int before) noexcept
    cdef int new_element(
        self, int name, int namespace, Py_ssize_t begin, Py_ssize_t start, Py_ssize_t end
    ) except -1
    cdef int insert_void(self, int namespace) except -1
    cdef int insert_self_closing(self) except -1
    cdef int insert(self) except -1
    cdef int insert_implied(self, int name) except -1
    cdef inline int open(self, int node, int name, int bits, str label) except -1
    cdef int insert_raw(self) except -1
    cdef int insert_leaf(self, int kind, int parent) except -1
    cdef int insert_text(self, Py_ssize_t start, Py_ssize_t end, int form) except -1
    @cython.locals(is_text=bint)
    cdef int growing_text(self, int parent, int before) noexcept
    cdef int _new_text(self, int parent, Py_ssize_t start, Py_ssize_t end, int form) except -1
    cdef int extend_text(self, int node, Py_ssize_t start, Py_ssize_t end, int form) except -1
    cdef int hold_space(self) except -1
    cdef bint take_space(self, bint keep) except -1
    cdef int skip_misplaced_text(self) except -1
    cdef int reconstruct(self) except -1
    cdef bint must_reconstruct(self) noexcept
    cdef int _reopen(self, int item) except -1
    cdef int copy_formatting(self, int item) except -1
    cdef int insert_formatting(self) except -1
    cdef int forget_formatting(self, int item) except -1
    cdef int clear_to_marker(self) except -1
    cdef int close_through(self, int entry, int spared) except -1
    cdef int close_p(self) except -1
    cdef void rule_out_frameset(self) noexcept
    cdef int body(self) noexcept
    cdef int remember_root(self, int entry) except -1
    cdef merge_attributes(self)
    @cython.locals(name=int, entry=int)
    cdef int reset_mode(self) except -1
    cdef int _mode_in(self, int name) except -1
