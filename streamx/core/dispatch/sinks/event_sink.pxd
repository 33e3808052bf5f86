cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding, Plan, Program, Step
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.records cimport content, flags, kinds, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef int _UNFINISHED

cdef class EventSink(Sink):
    cdef Program _program
    cdef bint _may_walk
    cdef int _open_select

    @cython.locals(edits_texts=bint)
    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    @cython.final
    cdef int _report_content(self, Frame frame, Plan plan) except -1
    @cython.final
    @cython.locals(step=Step)
    cdef int _start(self, int node, Plan plan) except -1
    @cython.final
    @cython.locals(step=Step)
    cdef int _end(self, int node, Plan plan) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    @cython.locals(step=Step)
    cdef int leaf(self, int node, tuple steps, Frame outer) except -1
    cdef after_merge(self, Frame frame, dict values)
