cimport cython
from libc.stdint cimport uint64_t
from streamx.content cimport classifying, element_kinds, teasers
from streamx.content.classifying cimport Classifier
from streamx.content.page_index cimport PageIndex
from streamx.core.layout.int_stack cimport IntStack
from streamx.core.syntax cimport tags

@cython.final
cdef class Branch:
    cdef int node, tag, own_kind, kind, items
    cdef Branch parent, _holder
    cdef uint64_t path
    cdef bint is_lead, is_in_teaser, is_ingredient, is_in_article, is_in_main, holds_prose
    cdef double prose, trusted, clutter

    cdef Branch holder(self)

@cython.final
cdef class Branches:
    cdef PageIndex _index
    cdef int _headline
    cdef Classifier _classifier
    cdef IntStack _pending
    cdef list _by_node, in_order
    cdef Branch top

    cdef Branch get(self, int node)
    @cython.locals(branch=Branch)
    cdef Branch at(self, int node)
    @cython.locals(branch=Branch)
    cdef Branch _add(self, int node, int tag)
    @cython.locals(own=int, has_headline=bint, is_apart=bint, is_teaser=bint, look=uint64_t)
    cdef Branch _grow(self, Branch parent, int element)
    cdef bint _is_teaser(self, Branch branch, Branch parent) except -1
