cimport cython
from streamx.core.base cimport memory

cdef bint _USES_COUNT
cdef size_t _owner
cdef int _depth
cdef list _waiting
cdef object _rlock
cdef Held HELD

cdef int acquire() except -1
cdef int release() except -1
cdef int _wait_for_turn() except -1
cdef int give_way() except -1
cdef int _sleep(size_t heir) except -1
@cython.locals(heir=size_t)
cdef int _wake_next() except -1

@cython.final
cdef class Held:
    pass

@cython.final
cdef class Released:
    cdef bint _was_held
