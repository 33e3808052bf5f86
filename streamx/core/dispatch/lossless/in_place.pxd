cimport cython
from streamx.core.dispatch.lossless cimport patches, spellings
from streamx.core.dispatch.lossless.patched_source cimport PatchedSource
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.dispatch.lossless.start_tags cimport StartTags
from streamx.core.records cimport content, flags, kinds, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.syntax cimport tags

@cython.final
cdef class InPlaceEditor:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef StartTags _start_tags
    cdef PatchedSource _output
    cdef bint _has_met_foreign

    cdef bint keep_subtree(self, int root) except -1
    cdef bint keep(self, int node) except -1
    @cython.locals(gap=Gap, is_whole=bint, is_repaired=bint, begin=Py_ssize_t, end=Py_ssize_t)
    cdef bint can_remove(self, int node) except -1
    @cython.locals(wanted=int)
    cdef bint is_edited_implied_root(self, int node) noexcept
    cdef bint awaits_repeated_tag(self, int node) except -1
    @cython.locals(gap=Gap, is_merged=bint)
    cdef edit_repeated_tag(self, int node)
    cdef remove(self, Py_ssize_t begin, Py_ssize_t end)
