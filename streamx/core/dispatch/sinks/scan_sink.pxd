from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame
from streamx.core.dispatch.sinks.handler_sink cimport HandlerSink

cdef class ScanSink(HandlerSink):
    cdef int top_content(self) noexcept
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
