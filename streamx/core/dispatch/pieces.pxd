cimport cython
from streamx.core.base cimport buffer, memory

cdef Py_ssize_t _PIECE

@cython.final
cdef class Pieces:
    cdef bint is_text, _skips_mark
    cdef object _chunk, whole_text
    cdef str ascii
    cdef Py_ssize_t _taken

    cdef void set_up(self, bint is_fragment) noexcept
    cdef int take(self, object chunk) except -1
    cdef bytes next(self)
    cdef bint is_used_up(self) except -1
    cdef void drop(self) noexcept
