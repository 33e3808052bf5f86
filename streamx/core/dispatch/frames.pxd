cimport cython
from streamx.core.dispatch cimport states
from streamx.core.dispatch.program cimport Plan
from streamx.core.selectors cimport scope as scopes
from streamx.core.selectors.scope cimport Scope

cdef Py_ssize_t _MOST_KEPT

@cython.final
cdef class Frame:
    cdef int node, done, skipped, until, outcome, content, holders, owed_closes
    cdef bint was_matched, is_written, is_left_open, offers_content, is_deferring, is_late
    cdef Py_ssize_t calls
    cdef Plan plan
    cdef Scope scope, own_scope

    cdef inline void reset(self, int node, Plan plan, Scope scope, Py_ssize_t calls) noexcept
    cdef inline void inherit(self, Frame outer) noexcept
    cdef void inherit_nothing(self, int content) noexcept
    cdef void resume(self, Frame old) noexcept
    cdef bint keeps_content(self) noexcept

@cython.final
cdef class Frames:
    cdef Frame top
    cdef Py_ssize_t depth
    cdef list _frames

    cdef int set_up(self, int document, int content) except -1
    cdef bint is_small(self) noexcept
    cdef int push(self, int node, Plan plan, Scope shared, Py_ssize_t calls, Frame outer) except -1
    cdef int pop(self) except -1
    cdef Frame take(self)
    cdef inline Frame at(self, Py_ssize_t depth)
    cdef Py_ssize_t depth_of(self, int node) except -1
