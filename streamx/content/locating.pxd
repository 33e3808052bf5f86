cimport cython
from libc.stdint cimport uint64_t
from streamx.content cimport element_kinds, sentences
from streamx.content.branches cimport Branch, Branches
from streamx.content.page_index cimport PageIndex
from streamx.core.base cimport lock, memory
from streamx.core.layout cimport boxes, display
from streamx.core.nodes.node cimport Node
from streamx.core.syntax cimport tags

cdef bytes _TRUST
cdef int _SHORTEST_ITEM, _LONGEST_ITEM, _MOST_WRAPPERS, _FEWEST_ITEMS, _ITEM_BONUS
cdef int _SHORTEST_POST, _MOST_TEXTS_TO_POST, _MOST_TEXTS_TO_ITEM
cdef double _HALVING_DISTANCE, _BEFORE_HEADLINE, _OUTSIDE_MAIN, _LEAST_GAIN, _LEAST_DENSITY

@cython.final
cdef class Candidate:
    cdef list holders
    cdef readonly int kind, start, last
    cdef readonly double distance, score
    cdef readonly dict passages

@cython.final
cdef class Ranking:
    cdef PageIndex index
    cdef int headline, words_for_posts
    cdef readonly bint has_comments
    cdef readonly int headline_start, headline_end
    cdef object _shared, _block
    cdef uint64_t* _size_before
    cdef Branches branches
    cdef dict _candidates
    cdef double _distance
    cdef int _post
    cdef bint _has_main
    cdef readonly Candidate best

    @cython.locals(position=int, size=int, is_shared=bint, candidate=Candidate, branch=Branch, holder=Branch)
    cdef int _rank(self, int shortest) except -1
    cdef bint _is_item(self, int position) except -1
    @cython.locals(node=int)
    cdef bint _is_listed(self, int position) except -1
    @cython.locals(is_near=bint)
    cdef bint _is_short_post(self, int position) except -1
    cdef bint _is_sentence(self, int position) except -1
    @cython.locals(kind=int, score=double, candidate=Candidate)
    cdef _add_passage(self, int position, int size)
    cdef int _note_text_under_headline(self, Branch branch, int position, int size) except -1
    @cython.locals(is_dense=bint)
    cdef bint is_list(self, Branch branch) noexcept
    @cython.locals(root=Branch, last=Branch)
    cdef Branch root(self)
    @cython.locals(has_met_body=bint, is_beside=bint, is_body=bint, items=int, is_near=bint, gain=double, added=double)
    cdef Branch _widened(self, Branch root)
    cdef bint _has_headline(self, Branch branch) noexcept
    cdef double _size_of(self, Branch branch) noexcept

cdef int _kind_of(Branch branch) noexcept
