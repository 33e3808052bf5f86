cimport cython
from streamx.core.base cimport lock
from streamx.core.nodes cimport access
from streamx.core.nodes.query cimport Query
from streamx.core.nodes.writable cimport Writable
from streamx.core.selectors.search cimport Search
from streamx.core.records cimport lineage
from streamx.core.records.store cimport Store

cdef int _DESCENDANTS, _CHILDREN, _PARENTS, _NEXT_SIBLINGS, _PREVIOUS_SIBLINGS

cdef class Searchable(Writable):
    cdef _element(self, int node)
    cdef _first(self, int axis, Query query)
    cdef list _search(self, int axis, Query query, Py_ssize_t limit)
    cdef list _search_in_batches(self, int axis, Query query, Py_ssize_t limit)
    cdef list _candidates(self, int axis, Query query, Py_ssize_t limit, list strings)

cdef int _step(Store store, int node, int origin, int axis) except -1
cdef Query _parent_query(object name, object attrs, dict keywords)
