cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data

@cython.final
cdef class UrlJoiner:
    cdef bytes _base
    cdef Py_ssize_t _scheme_end, _origin_end, _path_end, _folder_end

    @cython.locals(kept=Py_ssize_t)
    cdef bint write(self, Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1

@cython.locals(has_host=bint, is_opaque=bint, at=Py_ssize_t)
cdef bint write_absolute(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
@cython.locals(at=Py_ssize_t)
cdef Py_ssize_t scheme_end(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef inline bint _is_word(Data data, Py_ssize_t start, Py_ssize_t end, bytes word) noexcept
cdef inline bint _has_two_slashes(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
@cython.locals(at=Py_ssize_t, last_label=Py_ssize_t)
cdef bint _write_with_host(
    Buffer out, Data data, Py_ssize_t start, Py_ssize_t host, Py_ssize_t end
) except -1
@cython.locals(at=Py_ssize_t)
cdef bint _stays_as_written(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(data=Data, end=Py_ssize_t)
cpdef str joined(object url, UrlJoiner joiner)
