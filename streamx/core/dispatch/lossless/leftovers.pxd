cimport cython
from streamx.core.dispatch.lossless.implied_tags cimport ImpliedTags
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.path cimport Path

@cython.final
cdef class LeftoverCloser:
    cdef Path _path
    cdef ImpliedTags _implied
    cdef dict _hidden

    cdef begin(self, Patch patch, tuple leftovers)
    cdef bint are_hidden_by_top(self) except -1
    cdef after_end_of_top(self, Patch patch)
    cdef bint remain(self, tuple leftovers) except -1

cdef bint are_same(tuple one, tuple other) except -1
cdef bint would_reopen(tuple leftovers) except -1
cdef tuple _behind(int markers, tuple leftovers)
cdef _close(Patch patch, tuple leftovers)
