cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.nodes cimport node as nodes
from streamx.core.nodes.record_builders cimport JsonBuilder, ObjectBuilder
from streamx.core.nodes.record_columns cimport ColumnBuilder
from streamx.core.records cimport content, sizes
from streamx.core.records.arena cimport Arena, View
from streamx.core.syntax cimport tags

cdef Py_ssize_t _RECORDS_AT_ONCE, _BYTES_AT_ONCE, _BYTES_IN_COLUMNS

cdef class ConvertingSink(Sink):
    cdef Options _options
    cdef Py_ssize_t _open_count
    cdef int _outermost
    cdef list _nested

    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef Py_ssize_t convert(self, Arena arena, int node) except -1
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    @cython.final
    cdef int _note(self, int node) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    @cython.final
    @cython.locals(view=View, size=Py_ssize_t)
    cdef int _convert_nested(self) except -1
    cdef Py_ssize_t held(self) except -1

cdef class ObjectSink(ConvertingSink):
    cdef ObjectBuilder _builder
    cdef list _records

    cdef Py_ssize_t convert(self, Arena arena, int node) except -1
    cdef list take_results(self)

cdef class JsonSink(ConvertingSink):
    cdef JsonBuilder _builder

    cdef Py_ssize_t convert(self, Arena arena, int node) except -1
    cdef list take_results(self)

cdef class ColumnSink(ConvertingSink):
    cdef ColumnBuilder _builder
    cdef list _batches

    cdef Py_ssize_t convert(self, Arena arena, int node) except -1
    cdef list take_results(self)
