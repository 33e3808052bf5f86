cimport cython
from streamx.core.base cimport buffer, memory, numerals
from streamx.core.base.buffer cimport Buffer
from streamx.core.records.arena cimport Arena
from streamx.rules.model cimport cell_kinds
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.model.field_index cimport FieldIndex
from streamx.rules.model.readers cimport Value
from streamx.rules.model.shortcuts cimport Shortcut
from streamx.rules.model.values cimport Field, Record, Wrapper

cdef object _MISSING
cdef long long _NO_INTEGER
cdef Py_ssize_t _MOST_ROWS, _MOST_ROWS_OF_OBJECTS, _BYTES_PER_COLUMN, _MOST_BYTES, _LARGEST_OFFSET

@cython.final
cdef class Column:
    cdef Field _field
    cdef object _default
    cdef readonly Shortcut shortcut
    cdef Buffer first, second, _list_offsets
    cdef bint _is_numeric
    cdef int _kinds, _kept_kinds
    cdef Py_ssize_t _last_row, _kept_first, _kept_second
    cdef list _objects, _nulls
    cdef dict _others

    cdef int _clear(self) except -1
    cdef inline int add(self, Extraction extraction, Arena arena, int node, Py_ssize_t base, Py_ssize_t row) except -1
    cdef object _or_default(self, object value)
    @cython.locals(is_usual=bint)
    cdef bint _add_matches(self, Shortcut shortcut, Extraction extraction, Arena arena, int node) except -1
    @cython.locals(is_text=bint)
    cdef inline bint _add_match(self, Shortcut shortcut, Extraction extraction, Arena arena, int node, Py_ssize_t place) except -1
    cdef inline int _end_text(self, int kind) except -1
    cdef inline int _add_number(self, int kind, long long integer, double number) except -1
    cdef Py_ssize_t _item_count(self) noexcept
    @cython.locals(fits=bint)
    cdef int _add_value(self, Shortcut shortcut, object value) except -1
    cdef bint _add_item(self, object value) except -1
    cdef void _drop_items(self) noexcept
    cdef int take_back(self, Py_ssize_t row) except -1
    cdef object take(self, Py_ssize_t length, object copy)

cdef object _copied(Buffer source, object copy)
@cython.locals(bits=Buffer, start=Py_ssize_t, row=Py_ssize_t)
cdef bytes _present_bits(Py_ssize_t length, list nulls)
cdef inline int _add_offset(Buffer offsets, Py_ssize_t offset) except -1
cdef int _kind_of(object value) except -1

cdef class Table(Wrapper):
    cdef list _names, _columns
    cdef FieldIndex _index
    cdef Py_ssize_t _most_rows, _full_size, _length
    cdef public object copy, on_full

    @cython.locals(column=Column, size=Py_ssize_t)
    cdef read(self, Extraction extraction, Arena arena, int node)
    @cython.locals(column=Column)
    cpdef object take(self)
