cimport cython
from streamx.core.base cimport buffer, memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport text as spans
from streamx.core.selectors.simple cimport TagReader
from streamx.core.layout cimport one_line, prose
from streamx.core.nodes cimport node as nodes
from streamx.core.nodes cimport value_reading
from streamx.rules.model.extraction cimport Extraction
from streamx.core.selectors.model cimport Test
from streamx.core.records cimport content, kinds, writing
from streamx.core.records.arena cimport Arena

cdef object _MISSING

cdef class Value:
    cdef read(self, Extraction extraction, Arena arena, int node)
    cdef bint write(self, Extraction extraction, Arena arena, int node, Buffer out) except -1
    cdef Py_ssize_t line(self, Extraction extraction, Arena arena, int node) except -1
    @cython.locals(part=Value)
    cdef bint is_final(self, Extraction extraction) except -1

cdef class Text(Value):
    cdef bint _is_raw, _is_deep

    @cython.locals(only=int)
    cdef read(self, Extraction extraction, Arena arena, int node)
    cdef bint write(self, Extraction extraction, Arena arena, int node, Buffer out) except -1

cdef class TextContent(Value):
    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class EmbeddedMarkup(Value):
    @cython.locals(inner=int)
    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class TextNodes(Value):
    cdef bint _is_raw, _is_deep

    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class NumberText(Value):
    cdef bint is_deep

    @cython.locals(only=int)
    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class Attribute(Value):
    cdef Test _test
    cdef readonly bytes name

    cdef read(self, Extraction extraction, Arena arena, int node)
    @cython.locals(tag=TagReader)
    cdef bint write(self, Extraction extraction, Arena arena, int node, Buffer out) except -1

cdef class Html(Value):
    cdef bint _is_outer

    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class Constant(Value):
    cdef object _value

    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class OfElement(Value):
    cdef object _function
    cdef bint _reads_content

    cdef read(self, Extraction extraction, Arena arena, int node)

cdef int write_value(Arena arena, int node, Py_ssize_t start, Py_ssize_t end, Buffer out) except -1
