from streamx.base cimport memory
from streamx.syntax cimport tags

cdef int* _NOTHING_WANTED

cdef class Follower:
    cdef bint active
    cdef Py_ssize_t repair_line
    cdef int* wanted
