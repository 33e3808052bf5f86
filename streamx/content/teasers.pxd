cimport cython
from streamx.content cimport classifying, element_kinds
from streamx.content.page_index cimport PageIndex
from streamx.core.base cimport lock
from streamx.core.nodes.node cimport Node
from streamx.core.records cimport content, kinds
from streamx.core.syntax cimport tags

cdef int _LONGEST_TEASER, _MOST_TEXTS, _MOST_LABELS, _LONGEST_LABEL, _SHORTEST_HEADLINE, _MOST_STEPS
cdef int _LONGEST_READ_ON, _FEWEST_IN_RUN, _LONGEST_IN_RUN

cpdef bint is_teaser(PageIndex index, Node element, Node headline) except -1
@cython.locals(is_box=bint)
cdef bint is_teaser_at(PageIndex index, int element, int headline) except -1
cdef bint ends_in_link_to_rest(PageIndex index, int element) except -1
@cython.locals(size=Py_ssize_t, position=int)
cdef bint _looks_like_teaser(PageIndex index, int element, int headline) except -1
@cython.locals(is_long=bint)
cdef bint _is_linked_headline(PageIndex index, int position) except -1
@cython.locals(node=int)
cdef int _upper_heading_of(PageIndex index, int position) except -1
@cython.locals(position=int, count=int, size=Py_ssize_t, heading=int)
cdef bint _is_run_of_teasers(PageIndex index, int element) except -1
cdef bint _has_headline(PageIndex index, int element, int headline) noexcept
@cython.locals(node=int, is_element=bint)
cdef int _neighbour(PageIndex index, int element, bint is_forwards) except -1
