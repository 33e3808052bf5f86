from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.nodes cimport node as nodes
from streamx.core.records cimport content, sizes
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef Py_ssize_t _MATCHES_AT_ONCE

cdef class MatchSink(Sink):
    cdef list _matches
    cdef Py_ssize_t _open_count, _complete_count

    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    cdef list take_results(self)
    cdef Py_ssize_t held(self) except -1
