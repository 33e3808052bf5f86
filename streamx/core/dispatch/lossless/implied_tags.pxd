cimport cython
from streamx.core.dispatch.lossless cimport probing
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.records cimport flags
from streamx.core.records.arena cimport Arena
from streamx.core.tree cimport groups, modes, table

@cython.final
cdef class ImpliedTags:
    cdef Arena _arena
    cdef Path _path
    cdef list tags
    cdef bint is_quirky, is_crowding_changed
    cdef int mode

    cdef note_start_tag(self, int node)
    cdef Py_ssize_t count_last_starts(self) except -1
    cdef bytes take(self, Py_ssize_t count)
    cdef bint is_ignored_after(self, bytes markup) except -1
    cdef list needed_before(self, bytes probe, bint is_last)
    cdef list _spelt_out(self)
    cdef list _open_names(self)
    cdef bint _can_probe(self) except -1
    cdef bytes _opening(self)
