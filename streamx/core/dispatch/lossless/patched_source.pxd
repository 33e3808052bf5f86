cimport cython
from streamx.core.dispatch.lossless cimport patches
from streamx.core.dispatch.lossless.patches cimport Patch, Piece
from streamx.core.dispatch.lossless.splicing cimport Splice
from streamx.core.records cimport origin_bits
from streamx.core.records.origins cimport Gap, Origins

cdef Py_ssize_t _KEPT_BACK, _DISPLACED_WAIT

@cython.final
cdef class PatchedSource:
    cdef Origins _origins
    cdef Splice _splice
    cdef set _rewritten_roots
    cdef list _gap_edits
    cdef Py_ssize_t written_to, kept_from, first_cut, _kept_text_end
    cdef bint has_body_tag, claims_early

    @cython.locals(patch=Patch, taken=Py_ssize_t)
    cdef Py_ssize_t write_up_to(self, Py_ssize_t end, list pending, Py_ssize_t count) except -1
    @cython.locals(piece=Piece)
    cdef int write_patch(self, Patch patch) except -1
    @cython.locals(gap=Gap)
    cdef int _copy(self, Py_ssize_t begin, Py_ssize_t end) except -1
    @cython.locals(patch=Patch)
    cdef int _copy_edited(self, Py_ssize_t begin, Py_ssize_t end) except -1
    cdef edit_in_gap(self, Patch patch)
    cdef _write_stand_in(self, Gap gap)
    cdef bint _is_element(self, Gap gap) except -1
    cdef bint _must_go(self, Gap gap) except -1
    cdef int write_next(self, Patch patch) except -1
    cdef forget_written(self)
    cdef Py_ssize_t first_awaited(self, Py_ssize_t begin, Py_ssize_t end) except -1
    cdef Py_ssize_t _edits_before(self, Py_ssize_t offset) except -1
