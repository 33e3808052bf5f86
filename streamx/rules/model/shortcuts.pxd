cimport cython
from streamx.core.base cimport memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport flags
from streamx.core.records.arena cimport Arena
from streamx.rules.model cimport cell_kinds
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.model.readers cimport Attribute, Value
from streamx.rules.model.steps cimport Find

cdef Py_ssize_t _EXACT_DIGITS, _LONG_DIGITS, _LONGEST_NUMBER

@cython.final
cdef class Shortcut:
    cdef Find _find
    cdef Value _reader
    cdef Attribute _own_attribute
    cdef bint many, is_number, _takes_fraction, _is_float, _is_price

    @cython.locals(out=Buffer)
    cdef object read_first(self, Extraction extraction, Arena arena, int origin)
    cdef int write_first(self, Extraction extraction, Arena arena, int origin, Buffer out) except -1
    cdef int after(self, Extraction extraction, Arena arena, int origin, int node) except -1
    cdef int write(self, Extraction extraction, Arena arena, int node, Buffer out) except -1
    @cython.locals(is_negative=bint)
    cdef int _kind_of(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept

cdef Py_ssize_t _skip_digits(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
