cimport cython
from streamx.core.base cimport buffer
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.records cimport namespaces, transfer
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena

cdef int parse(Arena arena, int document, object markup, dict bound, bint is_whole) except -1
@cython.locals(front_end=FrontEnd)
cdef _build(Arena arena, int document, object xml)
