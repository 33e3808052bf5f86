cimport cython
from streamx.base cimport buffer
from streamx.frontends.front_end cimport FrontEnd
from streamx.store cimport namespaces, transfer
from streamx.store.follower cimport Follower
from streamx.store.store cimport Store

cdef int parse(Store store, int document, object markup, dict bound, bint is_whole) except -1
@cython.locals(front_end=FrontEnd)
cdef _build(Store store, int document, object xml)
