from streamx.core.base cimport memory
from streamx.core.syntax cimport tags

cdef int* _NO_FLAGS

cdef class Follower:
    cdef bint active, is_past_window, sees_comments, awaits_attributes
    cdef bint awaits_base, needs_root_attributes, notices_any_stray
    cdef int* flags_by_name
    cdef long long rework

    cdef int follow_nothing(self) except -1
