cimport cython
from streamx.core.base.buffer cimport Buffer
from streamx.core.records.origins cimport Origins
from streamx.core.source.original cimport Original, Place

@cython.final
cdef class Reencoder:
    cdef Original _original
    cdef str _encoding
    cdef Origins _origins
    cdef Buffer _out
    cdef object _joiner
    cdef Py_ssize_t _begin, _end
    cdef bint _is_next

    cdef int copy(self, Py_ssize_t begin, Py_ssize_t end) except -1
    cdef int write(self, bytes markup, bint allows_references) except -1
    cdef int _write_new(self, bytes markup, bint allows_references) except -1
    cdef int flush(self) except -1
    cdef Py_ssize_t first_needed(self) noexcept
    cdef bint _ends_in_error(self) except -1
    cdef int _leave_range(self) except -1
    cdef int _add(self, bytes data, int state) except -1
    cdef finish(self, bint is_at_source_end)
