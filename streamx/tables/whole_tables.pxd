cimport cython
from streamx.tables cimport table_reader
from streamx.tables.splitting cimport Part, Splitter
from streamx.tables.table_reader cimport TableReader
from streamx.tables.typed_columns cimport Columns

@cython.final
cdef class WholeTable:
    cdef readonly object number
    cdef readonly list batches
    cdef readonly Columns columns
    cdef object _options
    cdef Splitter _splitter
    cdef bint _has_rows

    cdef int _add(self, Part part) except -1

@cython.final
cdef class WholeTables:
    cdef readonly list tables
    cdef readonly str language
    cdef object _options, _numbers
    cdef list _open

    cdef int _read(self, object source, dict keywords) except -1
    @cython.locals(table=WholeTable)
    cdef int _add(self, object number, object element) except -1
