cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks.converting_sink cimport ConvertingSink
from streamx.core.nodes.value_reading cimport ValueQuery
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena
from streamx.core.selectors.simple cimport TagReader
from streamx.core.syntax cimport tags

cdef Py_ssize_t _VALUES_AT_ONCE

cdef class ValueSink(ConvertingSink):
    cdef ValueQuery _query
    cdef TagReader _tag
    cdef list _values

    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    @cython.locals(start=Py_ssize_t, size=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t convert(self, Arena arena, int node) except -1
    cdef list take_results(self)
