cimport cython
from streamx.core.base cimport lock
from streamx.core.nodes cimport access, plain, prose
from streamx.core.records cimport content, flags, kinds, namespaces, transfer, writing
from streamx.core.records.store cimport Store, View

cdef class Writable(View):
    cdef tuple _for_lxml(self)
    cdef _view_of(self, Store store, int node)
    cdef Store _detached_copy(self)

cdef bint _has_one_root(Store store, int document) except -1
