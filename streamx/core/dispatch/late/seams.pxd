cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.records cimport content, flags, kinds, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms

@cython.final
cdef class Seam:
    cdef Arena _arena
    cdef bint _trims, _has_words
    cdef int table, _joined
    cdef str _gap, _piece

    cdef int before_offer(self, int node) except -1
    @cython.locals(is_text=bint, kept=int)
    cdef after_offer(self, int first, int end, bint stays)
