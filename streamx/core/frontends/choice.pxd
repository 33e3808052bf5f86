cimport cython
from streamx.core.base.options cimport Options
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.frontends cimport standard
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena

cpdef FrontEnd new_front_end(Arena arena, int document, Follower follower, Options options)
