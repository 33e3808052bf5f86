cimport cython
from streamx.selectors cimport ops
from streamx.selectors.matcher cimport Matcher
from streamx.selectors.model cimport Test
from streamx.store cimport content, kinds, lineage
from streamx.store.store cimport Store
from streamx.syntax cimport tags

@cython.final
cdef class Search:
    cdef Store _store
    cdef int _origin
    cdef object _selector
    cdef Test _test
    cdef Matcher _matcher

    cdef bint matches(self, int node) except -1
    cdef int next_inside(self, int node) except -1
    cdef int closest(self) except -1

@cython.locals(is_closed=bint, name=int)
cdef int next_candidate(Store store, int origin, int node, int tag) noexcept
