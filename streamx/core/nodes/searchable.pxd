cimport cython
from streamx.core.base cimport lock
from streamx.core.nodes cimport access
from streamx.core.nodes.filter_set cimport FilterSet
from streamx.core.nodes cimport value_reading
from streamx.core.nodes.writable cimport Writable
from streamx.core.selectors.search cimport Search
from streamx.core.records cimport lineage
from streamx.core.records.arena cimport Arena

cdef int _DESCENDANTS, _CHILDREN, _PARENTS, _NEXT_SIBLINGS, _PREVIOUS_SIBLINGS

cdef class Searchable(Writable):
    cdef _element(self, int node)
    cdef _first(self, int axis, FilterSet filter_set)
    cdef list _search(self, int axis, FilterSet filter_set, Py_ssize_t limit)
    cdef list _search_in_batches(self, int axis, FilterSet filter_set, Py_ssize_t limit)
    cdef list _candidates(self, int axis, FilterSet filter_set, Py_ssize_t limit, list strings)

cdef int _step(Arena arena, int node, int origin, int axis) except -1
cdef FilterSet _parent_filters(object name, object attrs, dict keywords)
