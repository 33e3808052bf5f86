cimport cython
from streamx.core.dispatch cimport states
from streamx.core.dispatch.caller cimport Caller
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.leaves cimport Seam
from streamx.core.dispatch.program cimport Plan, Program
from streamx.core.dispatch.rewriter cimport Writer
from streamx.core.selectors cimport ops
from streamx.core.selectors.model cimport Test
from streamx.core.selectors.tracker cimport Tracker
from streamx.core.records cimport content, flags, kinds, lineage
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

@cython.final
cdef class Repairs:
    cdef Arena _arena
    cdef Frames _frames
    cdef Program _program
    cdef Tracker _tracker
    cdef Caller _caller
    cdef Writer _writer
    cdef long long _window
    cdef object line
    cdef dict seams, left_early, heirs
    cdef set unwritten
    cdef bint has_failed

    cdef int set_up(
        self, Arena arena, Frames frames, Program program, Tracker tracker, Caller caller,
        Writer writer, long long window,
    ) except -1
    cdef bint is_under_way(self) noexcept
    cdef error(self, int node, str what)
    cdef _error_for(self, int node, str what, object window)
    cdef _merge_error(self, int node, str why)
    cdef Seam seam_at(self, int text, bint trims)
    @cython.locals(seam=Seam)
    cdef int end_seam(self, int node, bint is_left) except -1
    cdef before_fostering(self, int table, bint is_element)
    cdef int _make_detour(self, Frame table, Frame outer) except -1
    cdef int end_detour(self) except -1
    @cython.locals(same_relations=bint)
    cdef bint _matches_as_before(self, Frame frame) except -1
    cdef int check_written_late(self, int node) except -1
    @cython.locals(was_acted_on=bint)
    cdef after_adoption(self, int formatting, int block, int old_parent, int heir)
    cdef Frame _back_out_of(self, int node)
    @cython.locals(is_form=bint)
    cdef int _check_unnoticed(self, int formatting, Frame block) except -1
    cdef bint _shows(self, Frame frame) noexcept
    cdef int _leave_to_the_reader(self, int formatting, int block, int heir) except -1
    cdef int resume(self, Frame old, Plan plan) except -1
    @cython.locals(was_acted_on=bint)
    cdef check_context(self, Frame frame, Frame old)
    @cython.locals(is_needed=bint, is_decided=bint, has_matched_inside=bint)
    cdef after_merge(self, int node, int name, dict values)
    cdef bint _was_sought(self, int node, int name, dict values) except -1
    cdef _count_from_here_on(self, Py_ssize_t depth, list passed)
    @cython.locals(was_acted_on=bint)
    cdef int before_frameset(self, int body) except -1
