cimport cython
from streamx.core.frontends cimport choice
from streamx.core.nodes cimport splice
from streamx.core.records cimport writing
from streamx.core.records.arena cimport Arena, DocumentInfo
from streamx.core.records.follower cimport Follower

cdef bint read_alike(bytes one, bytes other, str context, bint is_last) except -1
