cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport boxes, display, prose, searches
from streamx.core.layout.int_stack cimport IntStack
from streamx.core.records cimport consumer, content
from streamx.core.records.arena cimport Arena
from streamx.core.records.consumer cimport Consumer
from streamx.core.syntax cimport tags

cdef int _LARGEST_NUMBER

cdef class Flow(Consumer):
    cdef IntStack _stack
    cdef Buffer _decoded, _tail
    cdef object _left_out
    cdef int _root, _preformatted, _next_number
    cdef bint _is_ordered, _is_at_offset_edge

    @cython.final
    cdef int lay_out(self, Arena arena, int root, object left_out) except -1
    cdef int _enter(self, Arena arena, int element, int tag, int box) except -1
    cdef int _leave(self, int box) except -1
    cdef int _add_text(self, Arena arena, int node, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(may_hide=bint)
    cdef bint _open(self, Arena arena, int element) except -1
    @cython.final
    cdef inline int _enter_box(self, Arena arena, int element, int tag, int box) except -1
    cdef int _close(self) except -1
    @cython.locals(data=Data, start=Py_ssize_t, end=Py_ssize_t)
    cdef int _leaf(self, Arena arena, int node) except -1
    @cython.final
    cdef inline bint _needs_decoding(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    @cython.final
    cdef bint _would_join_digits(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(is_plain=bint)
    cdef bint _ignores(self, Arena arena, int element) except -1
    @cython.final
    cdef int _take_number(self, Arena arena, int item) except? -1

cdef int integer_of(Arena arena, int element, str attribute, int default) except? -1
cdef bint is_space(int byte) noexcept
@cython.locals(run_end=Py_ssize_t)
cdef int write_collapsed(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
@cython.locals(at=Py_ssize_t)
cdef int write_repeated(Buffer out, int byte, Py_ssize_t count) except -1
