cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data

@cython.locals(lead=int, code=int)
cdef int code_at(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef Py_ssize_t width_of(int code) noexcept
cdef bint is_allowed(int code) noexcept
cdef Py_ssize_t skip_non_ascii(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef Py_ssize_t skip_space(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cpdef bint is_name_start(int code) noexcept
cpdef bint is_name_part(int code) noexcept
cdef Py_ssize_t name_end(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
