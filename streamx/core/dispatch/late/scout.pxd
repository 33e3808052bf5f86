cimport cython
from streamx.core.base cimport memory
from streamx.core.base.options cimport Options
from streamx.core.dispatch.program cimport Program
from streamx.core.frontends cimport choice
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.nodes cimport splice
from streamx.core.records cimport flags, kinds, transfer
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport DocumentInfo, Arena
from streamx.core.syntax cimport tags

cdef long long _LEAST_GARBAGE, _MOST_TABLES

@cython.final
cdef class Scout(Follower):
    cdef object _flags_block
    cdef long long _window, _last_stray, _sweep_at
    cdef dict repairs, _tables
    cdef DocumentInfo info
    cdef Arena _arena
    cdef int _document
    cdef FrontEnd _front_end

    @cython.locals(name=int)
    cdef set_up(self, Options options, Program program, bint notices_any_stray)
    cdef push(self, bytes chunk, bint is_text, bint final)
    cdef bint build(self) except -1
    cdef long long position(self) noexcept
    cdef close(self)
    cdef _count_every_stray(self)
    @cython.locals(table=int)
    cdef _check_strays(self)
    @cython.locals(is_needed=bint, is_element=bint)
    cdef bint _take_nodes_before(self, int table) except -1
    @cython.locals(may_hold_open_nodes=bint)
    @cython.locals(may_hold_open_nodes=bint)
    cdef bint _is_finished(self, int node) noexcept
    cdef _free_closed_nodes(self)
