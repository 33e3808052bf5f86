cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data

cdef int _BLOCK, _UNASKED, _NO_CHARACTER

@cython.final
cdef class Characters:
    cdef str _encoding
    cdef object _block
    cdef int* _known

    cdef inline int utf8_for(self, int code) except -2
    cdef int _ask(self, int code) except -2

@cython.final
cdef class Transcoder:
    cdef object _codec
    cdef Characters _characters
    cdef bint _may_be_in_character

    cdef bytes to_utf8(self, bytes chunk, Py_ssize_t start, Py_ssize_t end, bint is_last)

@cython.locals(utf8=int, stop=Py_ssize_t, size=Py_ssize_t)
cdef Py_ssize_t _write_known(
    Buffer out, Characters characters, Data data, Py_ssize_t at, Py_ssize_t end
) except -1
