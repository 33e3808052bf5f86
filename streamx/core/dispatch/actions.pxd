cimport cython
from streamx.core.dispatch cimport states
from streamx.core.records.arena cimport View

@cython.final
cdef class Wrapped:
    cdef readonly object function
    cdef readonly int moment
    cdef readonly bint watches

cpdef bint is_function(object handler) except -1
@cython.locals(inner=Wrapped)
cdef Wrapped _wrap(object handler, str name, int moment, bint watches)
