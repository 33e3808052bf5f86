cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks.deferred cimport Deferred
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.records cimport flags, namespaces, transfer, unwrapping
from streamx.core.records.arena cimport Arena

cdef class HandlerSink(Sink):
    cdef Deferred deferred

    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef int top_content(self) noexcept
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    @cython.final
    cdef int run_start_handlers(self, Frame frame, Frame outer, bint is_resumed) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    @cython.final
    @cython.locals(has_handlers=bint, is_outermost_deferring=bint)
    cdef int run_end_handlers(self, Frame frame, Frame outer) except -1
    cdef int leaf(self, int node, tuple steps, Frame outer) except -1
    cdef int revisit(self, int node, Frame outer) except -1
    cdef Py_ssize_t held(self) except -1
    @cython.final
    cdef int _offer(self, int node, tuple steps, bint is_deferred, Frame outer) except -1
    @cython.final
    @cython.locals(holder=int)
    cdef int _drop(self, int node) except -1
    @cython.final
    cdef int _unwrap(self, int node) except -1

cdef class EditingSink(HandlerSink):
    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1

cdef inline bint _awaits_handler(Frame frame) noexcept
