cimport cython
from streamx.core.dispatch.program cimport Plan
from streamx.core.selectors.scope cimport Scope

@cython.final
cdef class Frame:
    cdef int node, done, until, skipped, state
    cdef Py_ssize_t calls
    cdef Plan plan
    cdef Scope scope

cdef Scope _NO_SCOPE

@cython.final
cdef class Frames:
    cdef Frame top
    cdef Py_ssize_t depth
    cdef list _frames

    cdef int push(self, int node, int state, Plan plan, Scope scope, Py_ssize_t calls) except -1
    cdef int pop(self) except -1
    cdef Frame take(self)
    cdef inline Frame at(self, Py_ssize_t depth)
    cdef Py_ssize_t depth_of(self, int node) except -1
