cimport cython
from streamx.core.base.options cimport Options
from streamx.core.base.spares cimport Spares
from streamx.core.dispatch cimport feeds, states
from streamx.core.dispatch.caller cimport Caller
from streamx.core.dispatch.feeds cimport Feed
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.late.repairs cimport Repairs
from streamx.core.dispatch.late.seams cimport Seam
from streamx.core.dispatch.leaves cimport Leaves
from streamx.core.dispatch.program cimport Binding, Plan, Program
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.records cimport flags, kinds, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.records.follower cimport Follower
from streamx.core.selectors.scope cimport Scope
from streamx.core.selectors.tracker cimport Tracker
from streamx.core.syntax cimport tags

cdef Py_ssize_t _LONG_TEXT
cdef Arena _NO_ARENA
cdef Sink _NO_SINK
cdef Caller _NO_CALLER
cdef Spares _spares

@cython.final
cdef class Cursor(Follower):
    cdef Arena _arena
    cdef Program program
    cdef Sink _sink
    cdef Frames frames
    cdef Tracker tracker
    cdef Caller _caller
    cdef Feed _feed
    cdef Leaves _leaves
    cdef Repairs _repairs
    cdef bint paused, is_busy, _may_pause
    cdef int _written_flags

    cdef int set_up(self, Arena arena, int document, Binding binding, Options options, Sink sink) except -1
    @cython.locals(holds_more=bint)
    cdef int retire(self) except -1
    @cython.locals(reads_leaves=bint, serialises=bint, may_fold=bint)
    cdef int _tell_front_end(self, bint writes) except -1
    cdef bint advance(self, bint may_pause) except -1
    cdef inline int upcoming(self) noexcept
    cdef inline bint _step(self) except -1
    cdef inline bint _may_pass_unfinished(self, int text) noexcept
    cdef inline bint _step_out(self, int table) except -1
    @cython.locals(plan=Plan, may_match=bint, is_matched=bint, is_late=bint, is_new=bint, needs_scope=bint)
    cdef inline bint _enter(self, int node) except -1
    cdef inline bint _has_nothing_to_offer(self, int node) noexcept
    @cython.locals(mask=int)
    cdef inline bint _is_complete_without_match(self, int node) noexcept
    cdef bint _feed_start_tag(self, Feed feed, int node, Frame outer) except -1
    cdef int _feed_and_pass(self, Feed feed, int node) except -1
    @cython.locals(feed=Feed)
    cdef inline bint _passes_without_frame(self, int node, bint is_matched) except -1
    cdef inline int _climb(self) except -1
    @cython.locals(is_offered=bint, bits=int)
    cdef inline void _mark_if_content_is_read(self, Frame frame) noexcept
    cdef int _leave(self) except -1
    cdef inline int _offer_leaf(self, int node) except -1
    cdef int _offer_at_seam(self, Repairs repairs, int node) except -1
    cdef inline int _pass_up_to(self, int end) except -1
    cdef inline int _release(self, int node) except -1
    cdef finish(self, bint is_stopped)
    cdef Repairs _late(self, long long line)

@cython.locals(cursor=Cursor)
cdef Cursor for_parse(Arena arena, int document, Binding binding, Options options, Sink sink)
