cimport cython
from streamx.core.dispatch.lossless.handover cimport Handover
from streamx.core.dispatch.lossless.patched_source cimport PatchedSource
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.rebuilder cimport Rebuilder
from streamx.core.records.origins cimport Origins

cdef Py_ssize_t _CLOSERS_WAIT

@cython.final
cdef class Flusher:
    cdef Origins _origins
    cdef Handover _handover
    cdef PatchedSource _output

    cdef flush(self)
    @cython.locals(may_be_escaped=bint)
    cdef _flush_patched(self, Py_ssize_t end)
    @cython.locals(is_near=bint)
    cdef bint _may_move_closers(self, Py_ssize_t position) except -1
    cdef flush_rebuilt(self, Rebuilder rebuilder)
    @cython.locals(count=Py_ssize_t)
    cdef _write_up_to(self, Py_ssize_t end)
    @cython.locals(is_patched=bint)
    cdef finish(self, int last, bint is_stopped)
    cdef int add_final(self, Patch patch) except -1
    cdef bint _must_wait(self, Rebuilder rebuilder) except -1
