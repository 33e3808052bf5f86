cimport cython
from streamx.core.dispatch.lossless cimport leftovers, patches, spellings
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.dispatch.lossless.start_tags cimport StartTags
from streamx.core.records cimport flags, kinds, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.syntax cimport tags

@cython.final
cdef class Patcher:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef StartTags _start_tags
    cdef bytes unfinished
    cdef list patches
    cdef Py_ssize_t position, first_cut, edited_to, kept_to, _foreign_end, no_cuts_before
    cdef Patch cut
    cdef bint _follows_token

    cdef resume_at(self, Py_ssize_t position)
    @cython.locals(is_clone=bint)
    cdef bint start(self, int node, int spelling) except -1
    @cython.locals(unusual=int)
    cdef bint end(self, int node, bint has_tag) except -1
    @cython.locals(is_ordinary=bint, is_after_closer=bint)
    cdef bint leaf(self, int node, int bits, bytes markup, bint is_text) except -1
    @cython.locals(starts_with_text=bint)
    cdef bint fold(self, int node) except -1
    cdef bint follows(self, int previous) except -1
    cdef bint _begin_cut(self) except -1
    cdef bint implied(self, bint is_repair) noexcept
    cdef bint token(self, Py_ssize_t begin, Py_ssize_t end, bint is_text) except -1
    cdef int add(self, Patch patch) except -1
    cdef bint _new_leaf(self, bytes markup, bint is_text) except -1
    @cython.locals(gap=Gap, is_same_state=bint, is_stray=bint, is_displaced=bint, is_moved_text=bint, written_to=Py_ssize_t)
    cdef bint _end_cut(self, Patch cut, Py_ssize_t begin, Py_ssize_t end, bint is_text) except -1
    @cython.locals(is_in_body=bint, is_markup=bint, is_sibling=bint)
    cdef bint _stays(self, Gap gap, Py_ssize_t written_to) except -1
    cdef void note_cut(self, Py_ssize_t offset) noexcept
