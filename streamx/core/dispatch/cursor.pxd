cimport cython
from streamx.core.base cimport memory
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport events, states
from streamx.core.dispatch.caller cimport Caller
from streamx.core.dispatch.deferred cimport Deferred
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.leaves cimport Leaves, Seam
from streamx.core.dispatch.program cimport Binding, Plan, Program, Step
from streamx.core.dispatch.repairs cimport Repairs
from streamx.core.dispatch.rewriter cimport Writer
from streamx.core.nodes cimport node as nodes
from streamx.core.selectors.scope cimport Scope
from streamx.core.selectors.tracker cimport Tracker
from streamx.core.records cimport content, flags, kinds, namespaces, sizes, transfer, unwrapping
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef Py_ssize_t _MATCHES_AT_ONCE

@cython.final
cdef class Cursor(Follower):
    cdef Arena _arena
    cdef Program _program
    cdef Options _options
    cdef object _flags_block
    cdef Writer _writer
    cdef Frames _frames
    cdef Tracker _tracker
    cdef Caller _caller
    cdef Leaves _leaves
    cdef Deferred _deferred
    cdef Repairs _repairs
    cdef bint paused, _is_walking, _wants_all, _may_omit, _releases_later
    cdef list _matches
    cdef Py_ssize_t _open_matches, _complete_matches

    @cython.locals(is_deferred=bint, program=Program)
    cdef int set_up(self, Arena arena, Binding binding, Options options, bint keep_tree, Writer writer) except -1
    cdef inline int _release(self, int node) except -1
    cdef int attach(self, int document) except -1
    cdef bint start(self) except -1
    cdef int announce_end(self) except -1
    cdef int hand_over(self, object result) except -1
    cdef void outlast_stop(self) noexcept
    cdef bint may_notice_strays(self) noexcept
    cdef bint is_past_stop(self) noexcept
    cdef list take_matches(self)
    @cython.locals(is_full=bint)
    cdef bint advance(self, bint may_pause) except -1
    cdef add_note(self, object error)
    cdef bint has_failed(self) noexcept
    cdef inline int _upcoming(self) noexcept
    cdef inline bint _step(self) except -1
    cdef inline bint _is_quiet(self, int node) noexcept
    cdef inline bint _passes_without_frame(self, int node) except -1
    cdef inline void _descend(self, int node) noexcept
    cdef inline int _climb(self) except -1
    @cython.locals(is_kept=bint, may_be_seam=bint)
    cdef inline bint _keeps_leaf_as_it_is(self, int node) noexcept
    @cython.locals(state=int, plan=Plan, is_needed=bint, is_matched=bint)
    cdef inline bint _enter(self, int node) except -1
    @cython.locals(old=Frame)
    cdef int _enter_late(self, int node, int state, Plan plan, Scope scope) except -1
    cdef inline int _open(self, int node, int state, Plan plan) except -1
    cdef inline int _state_inside(self, int node, int state, Plan plan) except -1
    cdef int _write_start(self, Writer writer, int node, int state) except -1
    @cython.locals(is_source=bint, is_offered=bint)
    cdef inline void _mark_if_wanted(self, int node, int state) noexcept
    cdef inline bint _is_copied_whole(self, int node) noexcept
    cdef int _leave(self) except -1
    cdef inline int _end(self, int node, tuple steps, int state) except -1
    cdef inline void _reveal(self, int node, int state) noexcept
    cdef inline bint _is_complete(self, int node) noexcept
    @cython.locals(holder=int)
    cdef int _drop(self, int node) except -1
    cdef int _write_end(self, int node, int state) except -1
    cdef int _unwrap(self, int node) except -1
    cdef inline _offer(self, int node, tuple steps, bint is_deferred)
    cdef inline int _held_parent(self) noexcept
    cdef inline int _pass_up_to(self, int end) except -1
    cdef int _pass_again(self, int node) except -1
    @cython.locals(seam=Seam, is_alone=bint, is_text=bint)
    cdef inline int _offer_leaf(self, int node) except -1
    cdef finish(self)
    @cython.locals(size=Py_ssize_t)
    cdef Py_ssize_t held(self) except -1
    cdef buffer_error(self, Py_ssize_t line)
    cdef _note_rework(self, bint has_forgotten)
