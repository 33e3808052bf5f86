cimport cython
from streamx.core.base cimport memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data

cdef Py_ssize_t _BLOCK

@cython.final
cdef class Input:
    cdef object _chunk
    cdef Buffer _joined
    cdef Data data
    cdef Py_ssize_t size, _blocks_counted, _block_capacity
    cdef long long offset, _first_line
    cdef object _line_block
    cdef int* _lines

    cdef int _forget_lines(self) except -1
    cdef bint continues_in(self, object chunk, Py_ssize_t start) noexcept
    cdef bint is_copied(self) noexcept
    cdef int append(self, object chunk, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Buffer _keep_from(self, Py_ssize_t start)
    cdef int discard(self, Py_ssize_t count) except -1
    cdef Py_ssize_t line_at(self, Py_ssize_t offset) except -1
    cdef int _count_up_to(self, Py_ssize_t last) except -1
