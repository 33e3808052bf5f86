cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks cimport late_output
from streamx.core.dispatch.sinks.handler_sink cimport HandlerSink
from streamx.core.dispatch.sinks.markup_writer cimport MarkupWriter
from streamx.core.records cimport content, flags, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef class WritingSink(HandlerSink):
    cdef object _output
    cdef MarkupWriter _writer
    cdef bint _has_functions
    cdef set _implied

    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef int top_content(self) noexcept
    @cython.locals(is_due=bint)
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    @cython.final
    @cython.locals(is_complete=bint)
    cdef bint _is_written_whole(self, int node) noexcept
    cdef int close(self, Frame frame, Frame outer) except -1
    cdef int write(self, int node, Frame outer) except -1
    cdef flush(self, bint is_idle, bint awaits_attributes)
    cdef before_stop(self, bint is_stopped)
    cdef str take_text(self)
    cdef before_detour(self, Frame table, Frame detour)
    @cython.final
    cdef int _check_if_late(self, int node, Frame frame) except -1
    cdef after_adoption(self, int formatting, Frame block, int heir)
    cdef after_merge(self, Frame frame, dict values)
