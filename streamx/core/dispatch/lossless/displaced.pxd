cimport cython
from streamx.core.dispatch.lossless.handover cimport Handover
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.records cimport flags, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Origins

@cython.final
cdef class DisplacedNodes:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef Handover _handover

    @cython.locals(stays=bint)
    cdef bint leave_in_source(self, int node, Py_ssize_t written_to) except -1
    cdef bint _is_next_and_unchanged(self, int node) except -1
    @cython.locals(begin=Py_ssize_t, end=Py_ssize_t)
    cdef _claim(self, int node)
    cdef _forget_origins(self, int root)
