cimport cython
from streamx.tables.compact_row cimport CompactRow
from streamx.tables.splitting cimport Part

@cython.final
cdef class Columns:
    cdef list _header_rows, _numbers, _marks
    cdef readonly list ambiguous
    cdef object _allowed_marks
    cdef set _linked
    cdef bint _has_links

    @cython.locals(count=Py_ssize_t, row=CompactRow)
    cpdef add(self, Part part)
    cdef int _widen(self, Py_ssize_t width) except -1

@cython.locals(at=Py_ssize_t, column=list)
cdef int _append_row(list columns, object cells, Py_ssize_t count) except -1
