cimport cython
from streamx.core.base cimport lock
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding, Step
from streamx.core.dispatch.sinks.record_sink cimport RecordSink
from streamx.core.records cimport flags, transfer
from streamx.core.records.arena cimport Arena
from streamx.rules.streaming.collectors cimport Collector

cdef object _STOP
cdef int _WHOLE_MASK

cdef class RulesSink(RecordSink):
    cdef list _collectors
    cdef bint _edits_texts

    @cython.final
    cdef int set_up(self, list collectors) except -1
    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    @cython.locals(step=Step, is_whole=bint)
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    @cython.final
    @cython.locals(step=Step, collector=Collector)
    cdef bint _can_read(self, int node, tuple steps) except -1
    @cython.final
    @cython.locals(collector=Collector)
    cdef int _read(self, Step step, int node) except -1
    @cython.final
    @cython.locals(collector=Collector, node=int)
    cdef int _read_run(self, Step step, int first) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    @cython.final
    @cython.locals(step=Step, collector=Collector)
    cdef bint _holds_nothing(self, tuple steps) except -1
