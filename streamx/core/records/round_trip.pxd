cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport rawtext, tags, tokens

cdef int _UNSURE, _MISTAKES_TEXT, _MISPLACED, _MISTAKES_ANY_TEXT

@cython.final
cdef class RoundTripCheck:
    cdef Py_ssize_t depth, _capacity
    cdef object _block
    cdef int* _states
    cdef dict _may_be_raw

    @cython.locals(namespace=int, name=int, around=int, inside=int, is_literal=bint, mistakes_text=bint)
    cdef enter(self, Arena arena, int node, bint is_top)
    cdef bint _was_misplaced(self, Arena arena, int node, int around) noexcept
    cdef _note_raw(self, int name)
    cdef str ended_by(self, str data)
    cdef int _state(self) noexcept
    cdef bint is_unsure(self) noexcept
    cdef bint mistakes_text(self) noexcept
    cdef bint mistakes_any_text(self) noexcept
