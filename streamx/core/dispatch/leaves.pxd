cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch.collapsing cimport Collapser
from streamx.core.dispatch.program cimport Program, Step
from streamx.core.records cimport content, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef Arena _NO_ARENA

@cython.final
cdef class Leaves:
    cdef Arena _arena
    cdef Program _program
    cdef bint trims, ignores_text, are_only_fed, _ignores_others, _ignores_blanks, _are_offered_anywhere
    cdef Collapser collapser

    @cython.locals(changes_data=bint)
    cdef int set_up(self, Arena arena, Program program, Options options) except -1
    cdef void let_go(self) noexcept
    @cython.locals(is_text=bint)
    cdef bint is_idle_for(self, int node) noexcept
    cdef bint prepare(self, int node) except -1
    @cython.locals(is_source=bint)
    cdef bint are_offered_in(self, int parent) noexcept

@cython.locals(step=Step)
cdef bint _may_change_text(Program program) except -1
