cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.records.arena cimport Arena
from streamx.rules.model cimport cell_kinds, values
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.model.readers cimport Value
from streamx.rules.model.shortcuts cimport Shortcut
from streamx.rules.model.values cimport Record, Wrapper

cdef object _MISSING
cdef Py_ssize_t _MOST_ROWS, _MOST_ROWS_OF_OBJECTS, _FULL_BYTES, _LARGEST_OFFSET

@cython.final
cdef class Column:
    cdef Value _value
    cdef object _default, _object
    cdef readonly Shortcut shortcut
    cdef Buffer texts, _offsets, _list_offsets, _present
    cdef int _kinds, _kept_kinds
    cdef Py_ssize_t _kept_size, _kept_offsets
    cdef bint _is_present
    cdef list _objects
    cdef dict _others

    cdef int _clear(self) except -1
    cdef int fill(self, Extraction extraction, Arena arena, int node) except -1
    cdef object _read(self, Extraction extraction, Arena arena, int node)
    @cython.locals(is_usual=bint)
    cdef bint _fill_by(self, Shortcut shortcut, Extraction extraction, Arena arena, int node) except -1
    cdef inline bint _end_item(self, int kind) except -1
    cdef int _fill_with(self, Shortcut shortcut, object value) except -1
    cdef bint _add_item(self, Shortcut shortcut, object value) except -1
    cdef void roll_back(self) noexcept
    @cython.locals(earlier_bits=int)
    cdef keep(self, Py_ssize_t row)
    cdef object take(self, Py_ssize_t length)

cdef inline int _add_offset(Buffer offsets, Py_ssize_t offset) except -1
cdef int _kind_of(object value) except -1

cdef class Table(Wrapper):
    cdef list _names, _columns
    cdef Py_ssize_t _most_rows, _length, _size
    cdef public object on_full

    @cython.locals(column=Column)
    cdef read(self, Extraction extraction, Arena arena, int node)
    @cython.locals(column=Column)
    cpdef object take(self)
