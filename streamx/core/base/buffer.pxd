cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data

@cython.final
cdef class Buffer:
    cdef object _block
    cdef unsigned char* data
    cdef Py_ssize_t capacity, size

    cdef inline int _allocate(self, Py_ssize_t capacity) except -1
    cdef int reserve(self, Py_ssize_t extra) except -1
    cdef int write(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int write_bytes(self, bytes data) except -1
    cdef int write_byte(self, unsigned char byte) except -1
    cdef str to_str(self)
    cdef bytes to_bytes(self)

@cython.locals(buffer=Buffer)
cdef Buffer with_room(Py_ssize_t capacity)
cpdef bytes encode(object text)
