cimport cython
from streamx.core.base cimport memory
from streamx.core.dispatch.lossless cimport patches, spellings, unfolding
from streamx.core.dispatch.lossless.closers cimport Closers
from streamx.core.dispatch.lossless.implied_tags cimport ImpliedTags
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.leftovers cimport LeftoverCloser
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.dispatch.lossless.start_tags cimport StartTags
from streamx.core.dispatch.lossless.stray_text cimport StrayTextWriter
from streamx.core.records cimport kinds, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.syntax cimport forms, tags, text

@cython.final
cdef class Rebuilder:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef StartTags _start_tags
    cdef ImpliedTags _implied
    cdef Closers closers
    cdef StrayTextWriter strays
    cdef LeftoverCloser leftovers
    cdef Patch patch
    cdef Py_ssize_t position
    cdef list _repeated_tags

    cdef begin(self, Py_ssize_t position)
    @cython.locals(gap=Gap)
    cdef absorb(self, Py_ssize_t begin, Py_ssize_t end)
    cdef bint has_other_state(self) except -1
    cdef int _source_mode(self, Py_ssize_t offset) noexcept
    cdef bint has_pending_tags(self) except -1
    @cython.locals(gap=Gap)
    cdef skip_to(self, Py_ssize_t offset)
    @cython.locals(lost=Gap)
    cdef finish(self, bint is_stopped)
    @cython.locals(begin=Py_ssize_t, end=Py_ssize_t)
    cdef start(self, int node, int spelling, bint has_own_tags)
    @cython.locals(gap=Gap, is_root=bint)
    cdef bint end(self, int node, bint has_own_tags, bint is_stopped) except -1
    @cython.locals(gap=Gap)
    cdef leaf(self, int node, int bits, bytes markup, bint is_text)
    cdef bint _precedes_body(self, int node) noexcept
    cdef bint can_copy(self, int fold) except -1
    cdef fold(self, int node)
    cdef copy_text(self, Py_ssize_t begin, Py_ssize_t end, bint is_in_order)
    cdef element(self, int node)
    cdef raw_element(self, int node, bytes markup)
    cdef raw_content(self, int node, bytes markup)
    cdef _write_raw_text(self, int node, bytes markup)
    cdef content(self, int node)
    cdef _skip_content(self, int node)
    @cython.locals(gap=Gap)
    cdef _copy_ignored_space(self)
    cdef _before_source(self, Py_ssize_t begin, Py_ssize_t end, bytes probe, bint is_in_order)
    cdef _before_new(self, bytes probe)
    cdef _before_token(self, bytes probe)
    cdef _before_end(self, bytes tag)
    cdef _write_up_to_closer(self, Py_ssize_t end)
    @cython.locals(gap=Gap)
    cdef _write_between(self, list gaps, Py_ssize_t begin, bytes probe)
    @cython.locals(gap=Gap)
    cdef list _harmless(self, list gaps, Py_ssize_t begin)
    @cython.locals(is_ignored=bint)
    cdef bint _has_nul(self, Gap gap) except -1
    cdef _keep_stray(self, Gap gap)
    cdef object refusal_at(self, Py_ssize_t offset, str what)
    @cython.locals(is_at_top=bint, is_same_mode=bint, chooses_mode=bint)
    cdef bint _is_ignored(self, Gap gap) except -1

cdef bytes _probe_for_text(bytes markup)
