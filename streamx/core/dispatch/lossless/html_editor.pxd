cimport cython
from streamx.core.dispatch.lossless cimport patches, spellings
from streamx.core.dispatch.lossless.editor cimport Editor
from streamx.core.dispatch.lossless.patched_source cimport PatchedSource
from streamx.core.dispatch.lossless.start_tags cimport StartTags
from streamx.core.dispatch.lossless.patcher cimport Patcher
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.rebuilder cimport Rebuilder
from streamx.core.dispatch.lossless.splicing cimport Splice
from streamx.core.records cimport content, flags, kinds, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.syntax cimport tags

cdef int _REPAIRED, _OUT_OF_ORDER
cdef Py_ssize_t _KEPT_BACK, _CLOSERS_WAIT, _DISPLACED_WAIT

cdef class HtmlEditor(Editor):
    cdef Patcher _patcher
    cdef Rebuilder _rebuilder
    cdef bint _is_patching, _is_rebuilding, _has_doctype
    cdef StartTags start_tags
    cdef PatchedSource _output
    cdef list _implied
    cdef Py_ssize_t _first_patch, _repair_end, _rebuilt_depth, _fostered_depth, _undecided_from
    cdef bytes _unfinished
    cdef dict _left_open

    @cython.locals(is_opaque=bint, has_tags=bint, may_skip=bint)
    cdef int _start_whole(self, int node, bint is_untouched) except -1
    @cython.final
    @cython.locals(stays=bint)
    cdef bint _leaves_displaced(self, int node) except -1
    cdef bint _is_next_and_unchanged(self, int node) except -1
    @cython.locals(begin=Py_ssize_t, end=Py_ssize_t)
    cdef _claim(self, int node)
    cdef _forget_origins(self, int root)
    cdef bint can_start(self, int node, bint reads_text) except -1
    @cython.locals(has_own_tags=bint, bits=int, spelling=int)
    cdef int start(self, int node) except -1
    cdef _before_top_element(self, int node)
    @cython.locals(has_own_tags=bint, bits=int, has_tag=bint, is_written=bint, is_ended=bint, is_in_order=bint)
    cdef int end(self, int node) except -1
    cdef int _leaf(self, int node) except -1
    @cython.final
    @cython.locals(is_text=bint, markup=bytes, bits=int, has_source=bint)
    cdef int _write_leaf(self, int node) except -1
    @cython.final
    cdef int _imply(self, object tag) except -1
    cdef bint can_follow_late_repair(self) except -1
    cdef bint copies_models(self) except -1
    cdef leave_open(self)
    cdef hand_over(self, int block, int heir)
    cdef reopen(self, int node)
    @cython.locals(has_own_tags=bint)
    cdef _write_raw(self, int node)
    @cython.final
    @cython.locals(is_clone=bint)
    cdef bint _patch_start(self, int node, int spelling) except -1
    @cython.final
    @cython.locals(unusual=int)
    cdef bint _patch_end(self, int node, bint has_tag) except -1
    @cython.final
    @cython.locals(is_ordinary=bint, is_moved=bint)
    cdef bint _patch_leaf(self, int node, int bits, bytes markup, bint is_text) except -1
    @cython.locals(begin=Py_ssize_t, end=Py_ssize_t)
    cdef _rebuild_start(self, Rebuilder rebuilder, int node, int spelling, bint has_own_tags)
    cdef bint _rebuild_end(self, Rebuilder rebuilder, int node, bint has_own_tags) except -1
    @cython.locals(gap=Gap)
    cdef _rebuild_leaf(self, Rebuilder rebuilder, int node, int bits, bytes markup, bint is_text)
    cdef _rebuild_text(self, Rebuilder rebuilder, Py_ssize_t begin, Py_ssize_t end, bint is_in_order)
    cdef _note_repair(self, int node, int bits)
    cdef _stop_patching(self)
    cdef _start_rebuilding(self)
    @cython.locals(patch=Patch)
    cdef _take_back(self, Rebuilder rebuilder, Py_ssize_t begin)
    @cython.final
    cdef inline int _after_token(self, int node, bint is_in_order) except -1
    @cython.locals(is_start=bint, end=Py_ssize_t)
    cdef _end_rebuilding_if_safe(self, Rebuilder rebuilder, int node)
    @cython.locals(may_be_escaped=bint)
    cdef flush(self)
    cdef skip_to(self, Py_ssize_t offset)
    cdef Py_ssize_t position(self) except -1
    @cython.locals(is_near=bint)
    cdef bint _may_move_closers(self, Py_ssize_t position) except -1
    cdef _flush_rebuilt(self, Rebuilder rebuilder)
    @cython.locals(count=Py_ssize_t)
    cdef _write_up_to(self, Py_ssize_t end)
    cdef finish(self)

cdef bytes _probe_for_text(bytes text)
