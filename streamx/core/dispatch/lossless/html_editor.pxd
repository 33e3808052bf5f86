cimport cython
from streamx.core.dispatch.lossless cimport crowding, spellings, unfolding
from streamx.core.dispatch.lossless.displaced cimport DisplacedNodes
from streamx.core.dispatch.lossless.editor cimport Editor
from streamx.core.dispatch.lossless.flushing cimport Flusher
from streamx.core.dispatch.lossless.handover cimport Handover
from streamx.core.dispatch.lossless.in_place cimport InPlaceEditor
from streamx.core.dispatch.lossless.patched_source cimport PatchedSource
from streamx.core.dispatch.lossless.postponed_text cimport PostponedText
from streamx.core.dispatch.lossless.splicing cimport Splice
from streamx.core.dispatch.lossless.start_tags cimport StartTags
from streamx.core.records cimport content, flags, kinds, origin_bits, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Origins
from streamx.core.syntax cimport tags
from streamx.core.tree cimport nesting

cdef class HtmlEditor(Editor):
    cdef StartTags start_tags
    cdef PatchedSource _output
    cdef Handover _handover
    cdef InPlaceEditor in_place
    cdef DisplacedNodes _displaced
    cdef PostponedText _postponed
    cdef Flusher _flusher
    cdef bint _has_met_crowding

    cdef int _start_whole(self, int node, bint is_untouched) except -1
    cdef _write_mirror(self, int node)
    @cython.final
    @cython.locals(has_tags=bint, watches_formatting=bint, is_all_claimed=bint, begin=Py_ssize_t, close=Py_ssize_t)
    cdef bint _can_skip_content(self, int node) except -1
    @cython.final
    cdef bint _stays_displaced(self, int node) except -1
    cdef _write_raw(self, int node)
    cdef bint can_start(self, int node, bint reads_text) except -1
    @cython.locals(has_own_tags=bint, bits=int, spelling=int)
    cdef int start(self, int node) except -1
    cdef _before_top_element(self, int node)
    cdef _imply_start(self, int node, int bits)
    @cython.locals(has_own_tags=bint, bits=int, has_tag=bint, is_unusual=int, is_written=bint, is_in_order=bint)
    cdef int end(self, int node) except -1
    @cython.locals(is_stray=bint)
    cdef int _leaf(self, int node) except -1
    @cython.final
    cdef int _write_fold(self, int fold) except -1
    @cython.final
    @cython.locals(is_text=bint, markup=bytes, bits=int, has_source=bint)
    cdef int _write_leaf(self, int node) except -1
    @cython.locals(is_patcher_alone=bint)
    cdef bint follow_late_adoption(self, int heir) except -1
    cdef bint follow_late_formatting(self, bint is_copy) except -1
    cdef bint has_implied_tags(self) except -1
    cdef flush(self)
    cdef forget_written(self)
    cdef skip_to(self, Py_ssize_t offset)
    cdef Py_ssize_t position(self) except -1
    cdef finish(self)
    @cython.final
    cdef bint skip_content_of_top(self) except -1
    @cython.final
    cdef int patch_tag(self, int node) except -1
    @cython.final
    cdef int unwrap(self, int node) except -1
    @cython.locals(is_patched=bint)
    cdef _check_crowding(self, int node, bint has_own_tags)
    @cython.final
    cdef bint _may_be_stuck_with_leftovers(self) noexcept
