cimport cython
from streamx.core.base.options cimport Options
from streamx.core.base.spares cimport Spares
from streamx.core.frontends cimport window_skim
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.frontends.window_skim cimport WindowSkim
from streamx.core.source.decoder cimport Decoder
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena
from streamx.core.tree cimport waiting
from streamx.core.tree.builder cimport TreeBuilder

cdef Py_ssize_t _BATCH, _STEP
cdef Arena _NO_ARENA
cdef Follower _NO_FOLLOWER
cdef Options _NO_OPTIONS
cdef Spares _spares

cdef class StandardFrontEnd(FrontEnd):
    cdef TreeBuilder _builder
    cdef Decoder _decoder
    cdef Py_ssize_t _batch, _longest_batch
    cdef bint _is_last_chunk, _is_at_end, _has_tokens, _may_skim
    cdef WindowSkim _skim
    cdef long long _skimmed_to

    cdef make_parts(self)
    cdef set_up(self, Arena arena, int document, Follower follower, Options options)
    cdef push(self, bytes chunk, bint is_text, bint final)
    cdef bint push_ascii(self, str text, bint final) except -1
    @cython.locals(is_due=bint, is_light=bint, held=cython.longlong)
    cdef bint build(self) except -1
    @cython.locals(is_long=bint)
    cdef bint _take_input(self) except -1
    cdef Py_ssize_t line(self) except -1
    cdef long long position(self) noexcept
    cdef bint give_up_waiting(self) except -1
    cdef bint may_repair_late(self, bint counts_tables) except -1
    cdef let_go(self)
    cdef retire(self)

@cython.locals(front_end=StandardFrontEnd)
cdef FrontEnd for_parse(Arena arena, int document, Follower follower, Options options)
