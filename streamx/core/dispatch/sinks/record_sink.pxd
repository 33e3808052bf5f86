from streamx.core.base.options cimport Options
from streamx.core.dispatch.frames cimport Frames
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks.scan_sink cimport ScanSink
from streamx.core.records cimport sizes
from streamx.core.records.arena cimport Arena

cdef Py_ssize_t _RECORDS_AT_ONCE

cdef class RecordSink(ScanSink):
    cdef list _records

    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef int add_result(self, object result) except -1
    cdef list take_results(self)
    cdef Py_ssize_t held(self) except -1
