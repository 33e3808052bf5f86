cimport cython
from streamx.core.base cimport lock
from streamx.core.records.arena cimport View

cdef class Filter:
    cdef list strings, patterns, functions
    cdef bint accepts_present, accepts_absent, runs_user_code

    cdef add(self, object member, bint may_be_list)
    cdef bint is_only_strings(self) except -1
    cdef bint accepts_text(self, str text) except -1
    cdef bint accepts_argument(self, object argument) except -1
    cdef bint accepts(self, str text) except -1
