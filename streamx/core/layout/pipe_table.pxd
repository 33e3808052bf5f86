cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.layout cimport marks
from streamx.core.layout.int_stack cimport IntStack

cdef Py_ssize_t _MOST_COLUMNS, _LONGEST_CELL, _MOST_BLANKS, _FIELDS

@cython.final
cdef class PipeTable:
    cdef Buffer _out, _prefix, _held
    cdef IntStack _cells, _spanned_until
    cdef bint is_active, is_in_cell, has_headers, _is_in_head, _is_header_cell, _starts_with_header
    cdef Py_ssize_t held_from, _column, _cell_column, _cell_start, _written_columns
    cdef int _row

    cdef int start(self) except -1
    cdef int _start_batch(self) except -1
    cdef int start_group(self, bint is_head) except -1
    @cython.locals(spans=IntStack, column=Py_ssize_t)
    cdef int start_cell(self, bint is_header, int columns, int rows) except -1
    @cython.locals(is_long=bint)
    cdef int end_cell(self) except -1
    cdef bint _has_paragraphs(self, Py_ssize_t start) except -1
    cdef int end_row(self) except -1
    cdef bint is_data(self) noexcept
    cdef bint is_full(self) noexcept
    cdef int interrupt(self) except -1
    cdef int end(self) except -1
    cdef int give_up(self) except -1
    @cython.locals(columns=Py_ssize_t, rows=Py_ssize_t, at=Py_ssize_t, is_grid=bint)
    cdef Py_ssize_t _count_columns(self, Py_ssize_t count) except -1
    @cython.locals(columns=Py_ssize_t, at=Py_ssize_t, is_new=bint)
    cdef bint _rewrite(self, Py_ssize_t count) except -1
    cdef Py_ssize_t _write_head(self, Py_ssize_t count) except -1
    @cython.locals(at=Py_ssize_t, line_start=Py_ssize_t)
    cdef Py_ssize_t _text_start(self) noexcept
    cdef int _start_line(self) except -1
    @cython.locals(column=Py_ssize_t, start=Py_ssize_t)
    cdef Py_ssize_t _write_row(self, Py_ssize_t at, Py_ssize_t count) except -1
    cdef int _write_cell(self, Py_ssize_t start, Py_ssize_t end) except -1

cdef Py_ssize_t _after_gap(Buffer text, Py_ssize_t at) noexcept
