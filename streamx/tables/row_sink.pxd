cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks.record_sink cimport RecordSink
from streamx.core.records cimport content, flags, transfer
from streamx.core.records.arena cimport Arena, View
from streamx.core.selectors cimport ops
from streamx.core.syntax cimport tags
from streamx.tables.compact_row cimport CompactRow
from streamx.tables.table_reader cimport TableReader

cdef int _INCOMPLETE, _PASSED
cdef Py_ssize_t _ROWS_AT_ONCE

cdef class RowSink(RecordSink):
    cdef public object tables
    cdef bint _may_skip_rows

    @cython.locals(counts_siblings=bint, edits_texts=bint)
    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef int add_result(self, object result) except -1
    @cython.locals(is_free=bint, reader=TableReader)
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    @cython.final
    @cython.locals(group=View, reader=TableReader)
    cdef TableReader _reader_for(self, int node)
    @cython.final
    @cython.locals(node=int)
    cdef int _read_run(self, TableReader reader, int first) except -1
    @cython.final
    cdef int _read(self, TableReader reader, int node) except -1

@cython.locals(node=int)
cdef bint _is_plain_row(Arena arena, int row) except -1
