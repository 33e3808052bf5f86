cimport cython
from streamx.core.base cimport buffer, memory

cdef double _NAN

cdef double to_number(str text) except? -1
cdef str to_string(object number)
cdef double divide(double dividend, double divisor) except? -1
cdef double remainder(double dividend, double divisor) except? -1
cdef double floor(double number) except? -1
cdef double rounded(double number) except? -1
cdef str substring(str text, double first, double end)
cdef str normalize_space(str text)
cdef dict translation(str old, str new)
@cython.locals(at=Py_ssize_t)
cdef bint has_word(str text, str word) except -1
cdef bint _is_gap(str text, Py_ssize_t at) except -1
