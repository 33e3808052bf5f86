cimport cython
from streamx.base cimport layout, memory
from streamx.dispatch cimport states
from streamx.dispatch.caller cimport Caller
from streamx.dispatch.deferred cimport Deferred
from streamx.dispatch.leaves cimport Leaves, Seam
from streamx.dispatch.program cimport Program, Step
from streamx.store cimport content, flags, kinds, lineage, transfer
from streamx.store.follower cimport Follower
from streamx.store.store cimport Store
from streamx.syntax cimport tags

@cython.final
cdef class Cursor(Follower):
    cdef Store _store
    cdef Program _program
    cdef object _options, _block
    cdef Caller caller
    cdef bint paused, is_walking
    cdef Leaves _leaves
    cdef Deferred _deferred
    cdef layout.Frame* _frames
    cdef Py_ssize_t _capacity, _depth
    cdef dict _seams, _left_early, _heirs

    cdef inline _push(self, int node, int state, int plan, long long calls)
    cdef inline int _upcoming(self) noexcept
    cdef inline bint _may_grow(self, int text) noexcept
    @cython.locals(state=int, plan=int, outcome=int, calls=cython.longlong)
    cdef inline _enter(self, int node)
    cdef int _state_inside(self, int state, int plan) except -1
    cdef _leave(self)
    cdef _drop(self, int node)
    cdef _unwrap(self, int node)
    cdef inline _offer(self, int node, tuple steps, bint is_deferred)
    cdef inline _pass_up_to(self, int end)
    @cython.locals(seam=Seam)
    cdef inline _offer_leaf(self, int node)
    cdef finish(self)
    cdef buffer_error(self, Py_ssize_t line)
    cdef bint start(self) except -1
    cdef announce_end(self)
    cdef advance(self)
    cdef _walk(self)
    cdef inline Seam _seam_at(self, int node)
    cdef _make_detour(self, int table)
    cdef _back_out_of(self, int node)
    cdef bint _was_matched(self, int node) except -1
    cdef _pass_again(self, int node)
    cdef _check_heir(self, int heir, int state)
    cdef _late_repair(self, int node, str what)
