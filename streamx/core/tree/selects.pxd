cimport cython
from streamx.core.records cimport content, flags, transfer
from streamx.core.records cimport origin_bits
from streamx.core.records.arena cimport Arena

@cython.final
cdef class Select:
    cdef Arena _arena
    cdef int node, option, _chosen, last_mirror
    cdef list mirrors
    cdef object _charge
    cdef bint enabled, _needs_default, _has_settled_mirror
    cdef long long _window, _line, mirror_opened_at

    cdef add_option(self, int node, bint in_disabled_group)
    cdef int close_option(self) except -1
    cdef int add_mirror(self, int node, long long offset) except -1
    cdef int _reflect(self, int mirror) except -1
    cdef int _copy(self, int node) except -1
    cdef _too_late(self)
    cdef int settle_mirrors(self) except -1
    cdef int close(self) except -1
    cdef int _forget_chosen(self) except -1
