cimport cython
from libc.stdint cimport uint64_t
from streamx.content cimport classifying, element_kinds
from streamx.content.classifying cimport Classifier
from streamx.content.page_index cimport PageIndex
from streamx.core.layout.int_stack cimport IntStack
from streamx.core.syntax cimport tags

cdef Py_ssize_t _LONGEST_TEASER, _SHORTEST_LINKED_HEADLINE, _MOST_WRAPPERS

@cython.final
cdef class Branch:
    cdef int node, tag, own_kind, kind, items
    cdef Branch parent, _holder
    cdef uint64_t path
    cdef bint is_lead, is_in_teaser, holds_prose
    cdef double prose, trusted, clutter

    cdef Branch holder(self)

@cython.final
cdef class Branches:
    cdef PageIndex _index
    cdef int _headline
    cdef Classifier _classifier
    cdef IntStack _pending
    cdef set _teasers
    cdef list _by_node, in_order
    cdef Branch top

    cdef Branch get(self, int node)
    @cython.locals(branch=Branch)
    cdef Branch at(self, int node)
    @cython.locals(branch=Branch)
    cdef Branch _add(self, int node, int tag)
    @cython.locals(own=int, has_headline=bint, is_apart=bint, may_be_teaser=bint, look=uint64_t)
    cdef Branch _grow(self, Branch parent, int element)

@cython.locals(at=Py_ssize_t, box=int, is_short=bint, is_linked=bint)
cdef set _teasers_in(PageIndex index, int headline)
cdef bint _is_link_to_rest(PageIndex index, int position) except -1
@cython.locals(size=Py_ssize_t)
cdef Py_ssize_t _size_between(PageIndex index, int start, int end) noexcept
