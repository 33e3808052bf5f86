from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.records cimport flags
from streamx.core.syntax cimport tags
from streamx.core.syntax.screen cimport Screen

cdef int* _NO_FLAGS

cdef int xml_name_slot(Data data, Py_ssize_t start, Py_ssize_t end) noexcept

cdef class Follower:
    cdef bint active, is_past_window, sees_comments, awaits_attributes
    cdef bint awaits_base, needs_root_attributes, notices_any_stray
    cdef int* flags_by_name
    cdef int content_flags
    cdef Screen screen
    cdef long long rework

    cdef int follow_nothing(self) except -1
