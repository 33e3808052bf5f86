cimport cython
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame
from streamx.core.dispatch.program cimport Step
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.records cimport content, kinds

cdef class EventSink(Sink):
    @cython.locals(step=Step)
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    @cython.locals(step=Step)
    cdef int close(self, Frame frame, Frame outer) except -1
    @cython.locals(step=Step)
    cdef int leaf(self, int node, tuple steps, Frame outer) except -1
    cdef after_merge(self, Frame frame, dict values)
