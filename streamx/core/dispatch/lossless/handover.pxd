cimport cython
from streamx.core.dispatch.lossless cimport patches
from streamx.core.dispatch.lossless.implied_tags cimport ImpliedTags
from streamx.core.dispatch.lossless.patched_source cimport PatchedSource
from streamx.core.dispatch.lossless.patcher cimport Patcher
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.dispatch.lossless.rebuilder cimport Rebuilder
from streamx.core.dispatch.lossless.start_tags cimport StartTags
from streamx.core.records cimport content, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.syntax cimport tags

@cython.final
cdef class Handover:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef StartTags _start_tags
    cdef PatchedSource _output
    cdef ImpliedTags implied
    cdef Patcher patcher
    cdef set left_out
    cdef list written_twice
    cdef Rebuilder rebuilder, _idle_rebuilder
    cdef bint is_patching, has_doctype
    cdef Py_ssize_t body_begin, first_patch, undecided_from, _repair_end, _rebuilt_depth

    cdef bint has_lost_doctype(self) noexcept
    cdef note_repair(self, int node, int bits)
    cdef Rebuilder rebuild_if_cut(self, int node)
    cdef Rebuilder rebuild_up_to(self, Py_ssize_t end)
    cdef rebuild_rest_of_top(self)
    @cython.locals(gap=Gap)
    cdef Rebuilder stop_patching(self)
    @cython.locals(rebuilder=Rebuilder)
    cdef Rebuilder _start_rebuilding(self, bint is_alone)
    @cython.locals(patch=Patch, gap=Gap)
    cdef _take_back(self, Rebuilder rebuilder, Py_ssize_t begin)
    cdef int after_token(self, int node, bint is_in_order) except -1
    @cython.locals(gap=Gap, is_start=bint, has_waited_long=bint, end=Py_ssize_t)
    cdef _end_rebuilding_if_safe(self, Rebuilder rebuilder, int node)
    cdef before_implied_end(self, int node)
    cdef note_late_end(self, int node)
