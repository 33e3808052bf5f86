cimport cython
from streamx.core.base.options cimport Options

cdef Py_ssize_t _LEAST_JOINED

cdef tuple whole_of(object source, Options options)
cdef bint needs_no_opening(object source) except -1
@cython.locals(size=Py_ssize_t, is_worth_it=bint)
cdef object _joined(object chunks)
cpdef bytes markup_at(object path)
cdef bytes _markup_in(object file)
cdef Py_ssize_t _size_if_small(object status) except -1
cdef bint _is_all_markup(bytes data, Py_ssize_t size) except -1
cpdef bint starts_with_tag(bytes data) except -1
