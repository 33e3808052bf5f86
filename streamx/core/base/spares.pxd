cimport cython

cdef Py_ssize_t _MOST

@cython.final
cdef class Spares:
    cdef list _objects

    cdef object take(self)
    cdef int keep(self, object spare) except -1
