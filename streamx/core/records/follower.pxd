from streamx.core.base cimport memory
from streamx.core.syntax cimport tags

cdef int* _NOTHING_WANTED

cdef class Follower:
    cdef bint active, is_past_window, sees_comments, awaits_attributes
    cdef bint awaits_base, needs_root_attributes, notices_any_stray
    cdef int* wanted
    cdef long long rework

    cdef int follow_nothing(self) except -1
