cimport cython
from streamx.content.line_reader cimport Line
from streamx.content.main_text cimport MainText
from streamx.content.page_index cimport PageIndex
from streamx.core.base cimport lock
from streamx.core.layout cimport boxes, display, fences, prose
from streamx.core.records cimport consumer, content
from streamx.core.records.arena cimport Arena
from streamx.core.records.consumer cimport Consumer
from streamx.core.syntax cimport tags

cdef list _NAMES
cdef int _LEFT_OUT, _IN_LINE, _STARTS_LINE

@cython.locals(writer=_Writer)
cpdef str clean_html(MainText main, list lines)

cdef class _Writer(Consumer):
    cdef MainText _main
    cdef PageIndex _index
    cdef bytearray _states
    cdef bint _is_at_line_start
    cdef int _start, _end, _root, _written
    cdef list pieces, _open_elements, _end_tags

    @cython.locals(position=int)
    cdef int keep(self, Line line) except -1
    cdef int write(self, int root) except -1
    cdef bint _open(self, Arena arena, int element) except -1
    @cython.locals(element=int)
    cdef int _close(self) except -1
    cdef bint _has_kept_text(self, int node) except -1
    @cython.locals(is_written=bint)
    cdef int _leaf(self, Arena arena, int node) except -1
    cdef _write_image(self, Arena arena, int image)
    @cython.locals(element=int, name=str)
    cdef int _write_start_tags(self) except -1

cdef str _attributes(Arena arena, int element, str name)
cdef str _safe_url(Arena arena, str written)
