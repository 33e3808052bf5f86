cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.base.span_table cimport SpanTable
from streamx.core.records cimport content, flags, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.selectors cimport simple
from streamx.core.syntax cimport forms, tags
from streamx.core.syntax.attributes cimport AttributeScanner
from streamx.rules.model.extraction cimport Extraction

cdef int _ELEMENT, _ATTRIBUTE, _SIZE, _HEAD, _TAIL, _NEXT

@cython.final
cdef class FieldIndex:
    cdef SpanTable _slots
    cdef int _element_count, _attribute_count, _first_element, _first_attribute
    cdef object _block
    cdef uint64_t* _rows
    cdef list _last_slots

    cpdef int add(self, bytes name, bint is_attribute) except -1
    @cython.locals(data=Data, size=Py_ssize_t)
    cdef int _add_row(self, int slot, bytes spelling) except -1
    @cython.locals(size=Py_ssize_t, after=Py_ssize_t)
    cdef inline Py_ssize_t _after_spelling(self, int slot, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    @cython.locals(is_xml=bint)
    cdef Py_ssize_t fill(self, Extraction extraction, Arena arena, int record) except -1
    @cython.locals(data=Data, scanner=AttributeScanner, missing=int, slot=int, at=Py_ssize_t, start=Py_ssize_t, stop=Py_ssize_t)
    cdef int _find_attributes(self, Extraction extraction, Arena arena, int record, Py_ssize_t base) except -1
    @cython.locals(is_xml=bint, missing=int, node=int, expected=int)
    cdef bint _find_elements(self, Extraction extraction, Arena arena, int record, Py_ssize_t base) except -1
    @cython.locals(data=Data, start=Py_ssize_t, end=Py_ssize_t)
    cdef inline int _slot_of(self, Arena arena, int element, int expected) noexcept
