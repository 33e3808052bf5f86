cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.base.span_table cimport SpanTable

cdef Py_ssize_t _MOST_SHAPES, _LONGEST_NUMBER
cdef long long _LARGEST_EXACT

@cython.locals(encoded=bytes, data=Data, size=Py_ssize_t, at=Py_ssize_t, is_inside=bint, is_digit=bint)
cdef int _write_shape(Buffer out, str cell) except -1

@cython.final
cdef class NumberColumn:
    cdef public frozenset marks
    cdef bint _has_mark, _has_only_addresses, _has_other
    cdef SpanTable _shapes

    @cython.locals(cell=str)
    cpdef add(self, list cells)

@cython.locals(cell=str)
cpdef list as_numbers(object cells, str mark, object blank=*)
@cython.locals(character=Py_UCS4, digits=cython.longlong, scale=double, sign=int)
cdef object _number_in(str cell, Py_UCS4 mark)
cdef object _long_number_in(str cell, str mark)
cdef bint _is_negative(str cell) except -1
