cimport cython
from streamx.core.base cimport buffer
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.records cimport namespaces, transfer
from streamx.core.records.follower cimport Follower
from streamx.core.records.store cimport Store

cdef int parse(Store store, int document, object markup, dict bound, bint is_whole) except -1
@cython.locals(front_end=FrontEnd)
cdef _build(Store store, int document, object xml)
