cimport cython
from streamx.core.base cimport buffer
from streamx.core.base.buffer cimport Buffer
from streamx.core.dispatch.lossless.reencoder cimport Reencoder
from streamx.core.records.origins cimport Origins
from streamx.core.source.original cimport Original

cdef Py_ssize_t _LONGEST_WAIT

@cython.final
cdef class Splice:
    cdef Origins _origins
    cdef Original _original
    cdef Reencoder _reencoder
    cdef Buffer _out
    cdef list _waiting
    cdef Py_ssize_t _copied_to
    cdef bint is_changed, _awaits_encoding, _has_assumed_utf8

    cdef int copy(self, Py_ssize_t begin, Py_ssize_t end) except -1
    cdef int write(self, bytes markup, bint allows_references) except -1
    cdef _take_encoding(self)
    @cython.locals(at=Py_ssize_t, done=Py_ssize_t)
    cdef _end_wait(self, str encoding)
    @cython.locals(is_at_end=bint)
    cdef finish(self, bint is_stopped)
    cdef bytes take(self)
    cdef forget_before(self, Py_ssize_t offset)
