cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport boxes, display, flow
from streamx.core.layout.flow cimport Flow
from streamx.core.records cimport flags
from streamx.core.records.arena cimport Arena

cdef Py_ssize_t _WIDEST_INDENT

cdef class PlainText(Flow):
    cdef Buffer _out, _marker
    cdef Py_ssize_t _indent, _breaks, _tabs
    cdef bint _has_text, _has_space, _is_at_cell_start, _is_cell_empty

    cdef object _take(self, bint is_last)
    @cython.locals(is_empty=bint)
    cdef bint _open(self, Arena arena, int element) except -1
    cdef int _enter(self, Arena arena, int element, int tag, int box) except -1
    cdef int _leave(self, int box) except -1
    @cython.locals(has_margin=bint)
    @cython.final
    cdef inline int _pass_block_edge(self, int box) except -1
    @cython.locals(start=Py_ssize_t)
    @cython.final
    cdef int _start_item(self, Arena arena, int item) except -1
    cdef int _add_text(self, Arena arena, int node, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.final
    cdef inline int _add_words(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.final
    cdef int _add_lines(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.final
    cdef int _write_gap(self) except -1
