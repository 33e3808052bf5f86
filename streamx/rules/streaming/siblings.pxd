cimport cython
from streamx.core.nodes cimport node as nodes
from streamx.rules.model cimport copies
from streamx.rules.model cimport reading as readings
from streamx.rules.model.reading cimport Reading
from streamx.rules.streaming.taps cimport Tap
from streamx.core.records.store cimport Store, View

@cython.final
cdef class Run:
    cdef View parent
    cdef Store copy
    cdef dict context

@cython.final
cdef class Runs:
    cdef Reading _reading
    cdef Tap _tap
    cdef list _open, _begun

    @cython.locals(run=Run)
    cpdef finish(self)
    cdef _add(self, View view)
    cdef View _parent_of(self, View view)
    @cython.locals(run=Run)
    cdef Run _innermost(self)
    cdef Run _run_around(self, View view)
