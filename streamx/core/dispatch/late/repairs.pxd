cimport cython
from streamx.core.dispatch cimport states
from streamx.core.dispatch.caller cimport Caller
from streamx.core.dispatch.feeds cimport Feed
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.late.seams cimport Seam
from streamx.core.dispatch.program cimport Program
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.records cimport content, flags, kinds, lineage, unwrapping
from streamx.core.records.arena cimport Arena
from streamx.core.selectors cimport ops
from streamx.core.selectors.tracker cimport Tracker
from streamx.core.syntax cimport tags

@cython.final
cdef class Repairs:
    cdef Arena _arena
    cdef Program _program
    cdef Tracker _tracker
    cdef Sink _sink
    cdef Frames _frames
    cdef Caller _caller
    cdef dict _seams, _left_early, _heirs
    cdef set _copies

    cdef _error(self, int node, str what)
    cdef long long _rework(self, bint has_forgotten) noexcept
    cdef bint is_under_way(self) noexcept
    cdef check_undecided(self, int node)
    @cython.locals(old=Frame, is_resumed=bint, is_new=bint)
    cdef bint open(self, Frame frame, Frame outer) except -1
    cdef int leave(self, int node, Frame outer) except -1
    @cython.locals(is_before_table=bint, is_open=bint)
    cdef bint is_at_seam(self, int leaf) noexcept
    cdef Seam seam_at(self, int text, bint trims)
    @cython.locals(seam=Seam)
    cdef int _end_seam(self, int node, Frame outer, bint is_left) except -1
    cdef before_fostering(self, int table, bint is_element)
    cdef _make_detour(self, Frame table, Frame outer)
    cdef end_detour(self)
    cdef bint _matches_as_before(self, Frame frame) except -1
    @cython.locals(is_visited=bint, is_stale=bint)
    cdef Py_ssize_t after_adoption(self, int formatting, int block, int old_parent, int heir) except -1
    @cython.locals(depth=Py_ssize_t)
    cdef _keep_open_in_feed(self, Feed feed, int formatting, Frame block, int heir)
    cdef bint _was_acted_on(self, Frame frame) noexcept
    cdef Frame _back_out_of(self, int node)
    @cython.locals(is_edited=bint, shows=bint)
    cdef _check_unnoticed(self, int formatting, Frame block)
    @cython.locals(needs_more=bint, is_withdrawn=bint, has_scopes=bint)
    cdef _check_context(self, Frame frame, Frame old)
    @cython.locals(depth=Py_ssize_t)
    cdef Py_ssize_t after_merge(self, int node, int name, dict values) except -1
    cdef bint _was_sought(self, int node, int name, dict values) except -1
    cdef _match_again(self, Py_ssize_t depth)
    @cython.locals(was_acted_on=bint)
    cdef before_frameset(self, int body)
