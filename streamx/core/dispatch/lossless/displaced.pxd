cimport cython
from streamx.core.dispatch.lossless.handover cimport Handover
from streamx.core.dispatch.lossless.in_place cimport InPlaceEditor
from streamx.core.dispatch.lossless.patched_source cimport PatchedSource
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.records cimport flags, kinds, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins

@cython.final
cdef class DisplacedNodes:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef Handover _handover
    cdef InPlaceEditor _in_place

    @cython.locals(stays=bint)
    cdef bint leave_in_source(self, int node, PatchedSource output) except -1
    @cython.locals(gap=Gap)
    cdef Py_ssize_t _begin_of(self, int node, Py_ssize_t kept_from) except -1
    cdef bint _can_stay(self, int node) except -1
    @cython.locals(end=Py_ssize_t, gap=Gap, is_own=bint)
    cdef _claim(self, int node, Py_ssize_t begin)
    cdef _forget_origins(self, int root)
