cimport cython
from streamx.store cimport content, flags, transfer
from streamx.store.store cimport Store

@cython.final
cdef class Select:
    cdef Store _store
    cdef int node, option, _chosen, mirror
    cdef bint enabled, _needs_default, has_mirror
    cdef long long _window, _line, mirror_opened_at

    cdef add_option(self, int node, bint in_disabled_group)
    cdef close_option(self)
    cdef add_mirror(self, int node, bint enabled, long long offset)
    cdef _reflect(self)
    cdef settle_mirror(self)
    cdef close(self)
    cdef _forget_chosen(self)
