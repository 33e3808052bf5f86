cimport cython
from streamx.core.nodes cimport node as nodes
from streamx.rules.model cimport copies
from streamx.rules.model cimport extraction as extractions
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.streaming.collectors cimport Collector
from streamx.core.records.arena cimport Arena, View

@cython.final
cdef class Run:
    cdef View parent
    cdef Arena copy
    cdef dict context

@cython.final
cdef class Runs:
    cdef Extraction _extraction
    cdef Collector _collector
    cdef list _open, _begun

    @cython.locals(run=Run)
    cpdef finish(self)
    cdef _add(self, View view)
    cdef View _parent_of(self, View view)
    @cython.locals(run=Run)
    cdef Run _innermost(self)
    cdef Run _run_around(self, View view)
