cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.options cimport Options
from streamx.core.dispatch.program cimport Program, Step
from streamx.core.records cimport content, flags, kinds, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, tags

@cython.final
cdef class Leaves:
    cdef Arena _arena
    cdef Program _program
    cdef bint trims, ignores_text, _ignores_others, _ignores_blanks

    @cython.locals(changes_data=bint)
    cdef int set_up(self, Arena arena, Program program, Options options) except -1
    @cython.locals(is_text=bint)
    cdef bint is_idle_for(self, int node) noexcept
    cdef bint prepare(self, int node) except -1
    @cython.locals(is_source=bint)
    cdef tuple steps_for(self, int node)

@cython.final
cdef class Seam:
    cdef Arena _arena
    cdef bint _trims, _has_words
    cdef int table, _joined
    cdef str _gap, _piece

    cdef int before_offer(self, int node) except -1
    cdef after_offer(self, int kept, bint stays)
