cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.caller cimport Caller
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena

cdef class Sink:
    cdef Arena arena
    cdef Frames frames
    cdef Caller caller
    cdef bint wants_pause, delays_release, copies_source, is_untouched
    cdef long long repair_line, _window

    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef note_text_input(self, bint has_mark)
    cdef int top_content(self) noexcept
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    cdef int leaf(self, int node, tuple steps, Frame outer) except -1
    cdef int revisit(self, int node, Frame outer) except -1
    cdef int write(self, int node, Frame outer) except -1
    @cython.final
    cdef void reveal(self, int node, Frame frame) noexcept
    cdef int add_result(self, object result) except -1
    cdef list take_results(self)
    cdef flush(self, bint is_idle, bint awaits_attributes)
    cdef before_stop(self, bint is_stopped)
    cdef finish(self)
    cdef str take_text(self)
    cdef Py_ssize_t held(self) except -1
    cdef before_detour(self, Frame table, Frame detour)
    cdef after_adoption(self, int formatting, Frame block, int heir)
    cdef after_merge(self, Frame frame, dict values)
    cdef too_late(self, int node, str what, bint window_helps)
