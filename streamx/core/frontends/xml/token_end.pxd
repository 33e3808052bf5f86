cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport attributes

@cython.final
cdef class TokenEnd:
    cdef long long _token
    cdef Py_ssize_t _searched
    cdef bytes _closing
    cdef bint _in_subset, _in_declaration

    cdef int _start_over(self, long long token) except -1
    @cython.locals(has_doubled=bint)
    cdef bint may_have_come(
        self, Data data, Py_ssize_t start, Py_ssize_t end, long long token
    ) except -1
    cdef bint _skip_to(
        self, bytes closing, Data data, Py_ssize_t start, Py_ssize_t searched, Py_ssize_t end
    ) except -1
    @cython.locals(at=Py_ssize_t)
    cdef Py_ssize_t find(self, Data data, Py_ssize_t start, Py_ssize_t end, long long token) except -1
    cdef int _step_in_subset(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1

cdef Py_ssize_t find_closing(bytes closing, Data data, Py_ssize_t start, Py_ssize_t end) except -1
