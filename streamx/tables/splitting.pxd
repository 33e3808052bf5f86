cimport cython
from streamx.tables.compact_row cimport CompactRow

cdef Py_ssize_t _MOST_HEADER_ROWS

@cython.final
cdef class Part:
    cdef readonly object table
    cdef readonly list header_rows, rows

    @cython.locals(row=CompactRow)
    cpdef list cells(self)

@cython.final
cdef class Splitter:
    cdef object _number, _header_size
    cdef list _held, _header_rows
    cdef bint _holds_header

    @cython.locals(body=list, row=CompactRow)
    cpdef Part take(self, list rows)
    cpdef Part finish(self)
    @cython.locals(may_repeat=bint)
    cdef bint _repeats_header(self, CompactRow row, list header_rows) except -1
    @cython.locals(may_be_title=bint)
    cdef bint _ends_header(self, CompactRow row) except -1
    cdef list _split_header(self)

@cython.locals(start=Py_ssize_t)
cdef tuple _find_header(list rows)
cdef bint _is_title_of(CompactRow row, CompactRow below) except -1
