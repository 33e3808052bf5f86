from streamx.base cimport memory
from streamx.syntax cimport tags

cdef int* _NOTHING_WANTED

cdef class Follower:
    cdef bint active, is_past_window, sees_comments, awaits_attributes
    cdef int* wanted
    cdef long long rework

    cdef int follow_nothing(self) except -1
