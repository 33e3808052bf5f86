cimport cython
from streamx.base cimport memory
from streamx.dispatch cimport events, states
from streamx.dispatch.caller cimport Caller
from streamx.dispatch.deferred cimport Deferred
from streamx.dispatch.frames cimport Frame, Frames
from streamx.dispatch.leaves cimport Leaves, Seam
from streamx.dispatch.program cimport Plan, Program, Step
from streamx.dispatch.repairs cimport Repairs
from streamx.dispatch.writer cimport Writer
from streamx.nodes cimport node as nodes
from streamx.selectors.scope cimport Scope
from streamx.selectors.tracker cimport Tracker
from streamx.store cimport content, flags, kinds, namespaces, transfer
from streamx.store.follower cimport Follower
from streamx.store.store cimport Store
from streamx.syntax cimport tags

cdef Py_ssize_t _MATCHES_AT_ONCE

@cython.final
cdef class Cursor(Follower):
    cdef Store _store
    cdef Program _program
    cdef object _options, _wanted_block
    cdef Writer _writer
    cdef Frames _frames
    cdef Tracker _tracker
    cdef Caller _caller
    cdef Leaves _leaves
    cdef Deferred _deferred
    cdef Repairs _repairs
    cdef bint paused, _is_walking, _wants_all
    cdef list _matches
    cdef Py_ssize_t _open_matches, _complete_matches

    cdef attach(self, int document)
    cdef bint start(self) except -1
    cdef announce_end(self)
    cdef hand_over(self, object result)
    cdef list take_matches(self)
    @cython.locals(is_full=bint)
    cdef advance(self, bint may_pause)
    cdef bint has_failed(self) noexcept
    cdef inline int _upcoming(self) noexcept
    cdef inline bint _step(self) except -1
    cdef inline bint _is_quiet(self, int node) noexcept
    cdef inline bint _passes_without_frame(self, int node) except -1
    cdef inline void _descend(self, int node) noexcept
    cdef inline _climb(self)
    @cython.locals(is_kept=bint, may_be_seam=bint)
    cdef inline bint _keeps_leaf_as_it_is(self, int node) noexcept
    @cython.locals(state=int, plan=Plan, is_needed=bint, is_matched=bint)
    cdef inline bint _enter(self, int node) except -1
    @cython.locals(old=Frame)
    cdef _enter_late(self, int node, int state, Plan plan, Scope scope)
    cdef inline int _open(self, int node, int state, Plan plan) except -1
    cdef inline int _state_inside(self, int node, int state, Plan plan) except -1
    cdef int _write_start(self, Writer writer, int node, int state) except -1
    @cython.locals(is_source=bint, is_offered=bint)
    cdef inline void _mark_if_wanted(self, int node, int state) noexcept
    cdef inline bint _is_copied_whole(self, int node) noexcept
    cdef _leave(self)
    cdef inline _end(self, int node, tuple steps, int state)
    cdef inline void _reveal(self, int node, int state) noexcept
    cdef inline bint _is_complete(self, int node) noexcept
    @cython.locals(holder=int)
    cdef _drop(self, int node)
    cdef _write_end(self, int node, int state)
    cdef _unwrap(self, int node)
    cdef inline _offer(self, int node, tuple steps, bint is_deferred)
    cdef inline _pass_up_to(self, int end)
    cdef _pass_again(self, int node)
    @cython.locals(seam=Seam, is_alone=bint, is_text=bint)
    cdef inline _offer_leaf(self, int node)
    cdef finish(self)
    cdef buffer_error(self, Py_ssize_t line)
