cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.layout cimport flow, marks
from streamx.core.layout.int_stack cimport IntStack

cdef int _DEEPEST, _LARGEST_NUMBER

@cython.final
cdef class Containers:
    cdef Buffer prefix, _next_prefix
    cdef IntStack _saved
    cdef Py_ssize_t _started, _ended_at, _ended_width
    cdef int _depth, _ended_delimiter, _ended_list
    cdef bint _has_lines, _is_tight

    cdef bint has_room(self) noexcept
    cdef bint is_at_start(self) noexcept
    cdef int open_quotation(self) except -1
    @cython.locals(delimiter=int, is_sibling=bint, is_in_item=bint)
    cdef int open_item(self, int list_id, bint is_ordered, int number) except -1
    cdef bint reopen_item(self, int list_id) except -1
    cdef int _save(self, int list_id, int delimiter) except -1
    cdef int close(self) except -1
    @cython.locals(is_new=bint)
    cdef int start_line(self, Buffer out, int gap) except -1
    cdef int write_blank_prefix(self, Buffer out) except -1
    cdef int end(self, Buffer out) except -1
