from streamx.base cimport memory
from streamx.syntax cimport tags

cdef int* _NOTHING_WANTED

cdef class Follower:
    cdef bint active, is_past_window
    cdef Py_ssize_t repair_line
    cdef int* wanted
