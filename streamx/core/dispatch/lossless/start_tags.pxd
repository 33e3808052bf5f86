cimport cython
from streamx.core.dispatch.lossless cimport patches, spellings, tag_edits
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.dispatch.lossless.tag_edits cimport TagEditor
from streamx.core.records cimport content, flags, late_tags, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Origins
from streamx.core.syntax cimport forms, tags

@cython.final
cdef class StartTags:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef TagEditor _tags
    cdef dict models, edited_repeats
    cdef Py_ssize_t _forgotten_model
    cdef set rewritten_roots

    cdef bint has_own_tags(self, int node) noexcept
    cdef bint keeps_tags(self, int node) except -1
    @cython.locals(is_edited=bint)
    cdef int spelling_of(self, int node) except -1
    cdef _check_merged_attributes(self, int node)
    cdef dict _own_attributes(self, int node)
    cdef dict _added_to(self, int node)
    cdef Patch patch_for_repeat(self, int node, Py_ssize_t begin, Py_ssize_t end)
    cdef Patch patch_for(self, int node)
    @cython.locals(supplied=dict)
    cdef int write_edited(self, Patch patch, int node) except -1
    cdef bint is_like_its_model(self, int clone) except -1
    cdef note_model(self, int node)
    cdef bint may_go_elsewhere(self, int node, bint may_follow_foreign) except -1
    cdef write_new(self, Patch patch, int node)
    @cython.locals(is_foreign=bint)
    cdef inline bint _is_root(self, int node) noexcept
