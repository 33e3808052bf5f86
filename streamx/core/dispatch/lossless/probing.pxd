cimport cython
from streamx.core.frontends cimport choice
from streamx.core.nodes cimport splice
from streamx.core.records cimport writing
from streamx.core.records.arena cimport Arena, DocumentInfo
from streamx.core.records.follower cimport Follower
from streamx.core.records.origins cimport Origins

cdef int DOCUMENT

cdef bint read_alike(bytes one, bytes other, str context, bint is_last) except -1
@cython.locals(arena=Arena)
cdef Arena parse(bytes markup, str context, bint is_traced)
