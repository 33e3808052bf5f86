cimport cython
from streamx.base cimport buffer, memory
from streamx.base.memory cimport Data

cdef bint extends_ascii(str encoding) except -1
cdef bytes to_utf8(object codec, bytes chunk, Py_ssize_t start, Py_ssize_t end, bint is_last)
cdef Py_ssize_t _stretch_end(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
