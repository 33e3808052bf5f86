cimport cython
from streamx.core.base cimport buffer, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport boxes, display, flow, prose
from streamx.core.layout.flow cimport Flow
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena

cdef class LineLayout(Flow):
    cdef list lines, _cells
    cdef Buffer _text, _link_text
    cdef int _block, _block_box, _first, _last
    cdef bint _is_in_link

    cdef int _enter(self, Arena arena, int element, int tag, int box) except -1
    cdef int _leave(self, int box) except -1
    @cython.final
    cdef bint _leads_away(self, Arena arena, int anchor) except -1
    @cython.locals(is_blank=bint)
    cdef int _add_text(self, Arena arena, int node, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(text=str, link_text=str)
    @cython.final
    cdef int end_line(self, bint keeps_space) except -1
