from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena

cdef class FrontEnd:
    cdef Arena arena
    cdef int document
    cdef Follower follower

    cdef attach(self, Arena arena, int document, Follower follower)
    cdef push(self, bytes chunk, bint is_text, bint final)
    cdef bint push_ascii(self, str text, bint final) except -1
    cdef bint build(self) except -1
    cdef Py_ssize_t line(self) except -1
    cdef long long position(self) noexcept
    cdef bint give_up_waiting(self) except -1
    cdef bint may_repair_late(self, bint counts_tables) except -1
    cdef let_go(self)
    cdef retire(self)
