cimport cython
from libc.stdint cimport uint64_t
from streamx.content cimport element_kinds
from streamx.content.branches cimport Branch, Branches
from streamx.content.page_index cimport PageIndex
from streamx.core.base cimport lock, memory
from streamx.core.layout cimport boxes, display
from streamx.core.nodes.node cimport Node
from streamx.core.syntax cimport tags

cdef bytes _TRUST
cdef int _SHORTEST_ITEM, _FEWEST_ITEMS
cdef double _HALVING_DISTANCE, _BEFORE_HEADLINE, _SHORTEST_POST, _LEAST_GAIN, _LEAST_DENSITY

@cython.final
cdef class Candidate:
    cdef list holders
    cdef readonly int kind, start, last
    cdef readonly double distance, score
    cdef readonly dict passages

@cython.final
cdef class Ranking:
    cdef PageIndex index
    cdef int headline
    cdef readonly int headline_start, headline_end
    cdef object _shared, _block
    cdef uint64_t* _size_before
    cdef Branches branches
    cdef dict _candidates
    cdef double _distance
    cdef readonly Candidate best

    @cython.locals(position=int, size=int, is_shared=bint, candidate=Candidate, branch=Branch, holder=Branch)
    cdef int _rank(self, int shortest) except -1
    cdef bint _is_item(self, int position) noexcept
    cdef bint _is_listed(self, int element) noexcept
    @cython.locals(kind=int, score=double, candidate=Candidate)
    cdef _add_passage(self, int position, int size)
    @cython.locals(root=Branch, last=Branch)
    cdef Branch root(self)
    @cython.locals(has_met_body=bint, is_beside=bint, is_body=bint, has_list=bint, is_near=bint, gain=double, added=double)
    cdef Branch _widened(self, Branch root)
    cdef bint _has_headline(self, Branch branch) noexcept
    cdef double _size_of(self, Branch branch) noexcept
