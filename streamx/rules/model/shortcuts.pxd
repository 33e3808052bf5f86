cimport cython
from streamx.core.base cimport numerals, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport prose
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport text as spans
from streamx.rules.model cimport cell_kinds, readers
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.model.readers cimport Attribute, NumberText, Value
from streamx.rules.model.steps cimport Find

cdef Py_ssize_t _EXACT_DIGITS, _LONG_DIGITS, _LONGEST_NUMBER

@cython.final
cdef class Shortcut:
    cdef Find _find
    cdef Value _reader
    cdef NumberText _number_text
    cdef bytes name
    cdef bint many, is_attribute, is_number, _takes_fraction, _is_float, _is_price

    cdef int first(self, Extraction extraction, Arena arena, int origin, Py_ssize_t place) except -1
    cdef int after(self, Extraction extraction, Arena arena, int origin, int node) except -1
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t)
    cdef object read(self, Extraction extraction, Arena arena, int node, Py_ssize_t place)
    @cython.locals(start=Py_ssize_t)
    cdef bint write_text(self, Extraction extraction, Arena arena, int node, Py_ssize_t place, Buffer out) except -1
    @cython.locals(data=Data, start=Py_ssize_t, end=Py_ssize_t, out=Buffer)
    cdef int read_number(self, Extraction extraction, Arena arena, int node, Py_ssize_t place) except -1
    @cython.locals(is_negative=bint, point=Py_ssize_t, whole=cython.longlong, number=double)
    cdef inline int _parse(self, Extraction extraction, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(at=Py_ssize_t)
    cdef inline bint _is_fraction(self, Data data, Py_ssize_t point, Py_ssize_t end) noexcept

cdef inline bint _is_digit(int byte) noexcept
