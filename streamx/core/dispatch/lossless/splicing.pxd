cimport cython
from streamx.core.base.buffer cimport Buffer
from streamx.core.records.origins cimport Origins

@cython.final
cdef class Splice:
    cdef Origins _origins
    cdef Buffer out
    cdef Py_ssize_t _copied_to
    cdef bint is_changed

    cdef int copy(self, Py_ssize_t begin, Py_ssize_t end) except -1
    cdef int write(self, bytes markup, bint allows_references) except -1
    cdef finish(self)
