cimport cython
from streamx.core.base cimport memory
from streamx.core.selectors cimport ops
from streamx.core.selectors.matcher cimport Matcher
from streamx.core.selectors.model cimport Test
from streamx.core.records cimport content, kinds, lineage
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

@cython.final
cdef class Outline:
    cdef object _block
    cdef int* elements
    cdef int root

    cdef fill(self, Arena arena, int root)

@cython.locals(outline=Outline)
cdef Outline _outline_of(Arena arena, int root)

@cython.final
cdef class Search:
    cdef Arena _arena
    cdef int _origin
    cdef object _selector
    cdef Test _test
    cdef Matcher _matcher
    cdef Outline _outline
    cdef Py_ssize_t _passed

    cdef expect_all(self)
    cdef bint matches(self, int node) except -1
    cdef int next_inside(self, int node) except -1
    cdef int closest(self) except -1

@cython.locals(is_closed=bint, name=int)
cdef int next_candidate(Arena arena, int origin, int node, int tag) noexcept
