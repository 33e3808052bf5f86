cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport attributes

cdef Py_ssize_t _LONGEST_LEAD

@cython.locals(size=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t, has_controls=bint)
cdef bint check(bytes head, bint is_whole) except -1
cdef bint _may_have_signature(Data data, Py_ssize_t end) except -1
@cython.locals(at=Py_ssize_t)
cdef bint _starts_like_header(Data data, Py_ssize_t end) noexcept
