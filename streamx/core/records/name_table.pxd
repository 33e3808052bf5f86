cimport cython
from streamx.core.base.span_table cimport SpanTable
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, tags
from streamx.core.syntax.attributes cimport AttributeScanner

cdef Py_ssize_t _MOST_SPELLINGS, _MOST_WORDS

@cython.final
cdef class NameTable:
    cdef bint _stops_when_full
    cdef SpanTable _spellings
    cdef dict _numbers
    cdef list texts

    cdef bint is_full(self) noexcept
    @cython.locals(group=int, number=int)
    cdef int of_element(self, Arena arena, int node) except -1
    @cython.locals(group=int, number=int)
    cdef int of_attribute(self, Arena arena, int node, AttributeScanner scanner) except -1
    cdef int _number_of(self, str text) except -1

cdef inline int _dialect(Arena arena, int node) noexcept
