cimport cython
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.dispatch.lossless.splicing cimport Splice
from streamx.core.dispatch.lossless.tag_edits cimport TagEditor
from streamx.core.records cimport kinds
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Origins

cdef class Editor:
    cdef Arena _arena
    cdef Origins _origins
    cdef Splice _splice
    cdef Path path
    cdef TagEditor _tags
    cdef bint is_stopped
    cdef Py_ssize_t offered_at

    @cython.final
    cdef int subtree(self, int root, bint is_untouched) except -1
    cdef bint can_start(self, int node, bint reads_text) except -1
    cdef int start(self, int node) except -1
    cdef int end(self, int node) except -1
    cdef int _start_whole(self, int node, bint is_untouched) except -1
    cdef int _leaf(self, int node) except -1
    cdef flush(self)
    cdef skip_to(self, Py_ssize_t offset)
    cdef Py_ssize_t position(self) except -1
    cdef finish(self)
    @cython.final
    cdef inline bint may_fail_to_encode(self) noexcept
    cdef forget_written(self)
