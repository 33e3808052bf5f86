cimport cython
from streamx.core.dispatch.lossless cimport stray_text
from streamx.core.dispatch.lossless.handover cimport Handover
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.dispatch.lossless.start_tags cimport StartTags
from streamx.core.records cimport flags, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins

@cython.final
cdef class PostponedText:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef StartTags _start_tags
    cdef Handover _handover
    cdef int table
    cdef Py_ssize_t _end
    cdef list _gaps

    @cython.locals(is_as_parsed=bint)
    cdef bint take(self, int text) except -1
    @cython.locals(gap=Gap, stays=bint)
    cdef settle(self, int node)
