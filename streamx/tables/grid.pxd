cimport cython
from streamx.core.layout.int_stack cimport IntStack

cdef int _MOST_COLUMNS, _MOST_ROWS, _REST_OF_GROUP

@cython.final
cdef class Grid:
    cdef list hanging
    cdef IntStack _remaining

    @cython.locals(cell=Py_ssize_t, column=Py_ssize_t, rows=int, _=int)
    cdef list add_row(self, list own, IntStack spans)
    cdef int _hang(self, Py_ssize_t column, object text, int rows) except -1
    @cython.locals(column=Py_ssize_t)
    cdef int _end_row(self) except -1
