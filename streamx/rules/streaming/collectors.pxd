cimport cython
from streamx.core.nodes cimport node as nodes
from streamx.rules.model cimport extraction as extractions
from streamx.rules.model.values cimport Matches
from streamx.rules.model.extraction cimport Gathered, Extraction
from streamx.rules.model.steps cimport Position, PathStep
from streamx.core.records cimport sizes
from streamx.core.records.arena cimport Arena, View

cdef object _STOP
cdef Gathered _UNUSED
cdef int _MANY_NESTED

@cython.final
cdef class Gate:
    cdef Extraction _extraction
    cdef str _relation
    cdef list _positions, _counts, _open
    cdef Gate _previous

    cdef enter(self, View view)
    cdef bint admits(self, View view) except -1
    cdef _forget_closed(self)
    @cython.locals(nearest=View, is_own=bint)
    cdef bint _leads_to(self, View view, str relation) except -1
    cdef bint is_spent(self) except -1

cdef class Collector:
    cdef Extraction _extraction
    cdef Matches _matches
    cdef list _rest, _noted
    cdef readonly list gates
    cdef bint _holds, _is_counted, is_done
    cdef readonly bint holds_others
    cdef Gate _gate
    cdef View _outermost
    cdef set _closed
    cdef Arena _page
    cdef dict _windows

    cpdef reset(self, bint is_active)
    cpdef finish(self)
    cpdef count(self, Gate gate, View view)
    cpdef open_holder(self, View view)
    cpdef open(self, View view)
    cpdef close(self, View view)
    cdef bint _wants(self, View view) except -1
    cdef _hold(self, View view)
    @cython.locals(view=View, count=Py_ssize_t)
    cdef _release(self, bint is_complete)
    @cython.locals(first=View)
    cdef feed(self, list views, View holder)
    @cython.locals(is_idle=bint)
    cpdef finish_if_spent(self)
    cdef bint _is_spent(self) except -1
    cdef list _follow_rest(self, list views, View holder, bint is_last)
    @cython.locals(view=View, arena=Arena)
    cdef list _apply(self, PathStep step, list views)
    @cython.locals(view=View)
    cdef _take_each(self, list views)
    @cython.locals(first=View)
    cdef _take_all(self, list views)
    cdef _gather(self, View view, Gathered gathered)
    cdef _take(self, View view)
    cdef _end(self)

cdef class RecordCollector(Collector):
    cdef bint is_inside(self) except -1
    cdef _take(self, View view)

cdef class FieldCollector(Collector):
    cdef object _on_final
    cdef Gathered _gathered

    cpdef reset(self, bint is_active)
    @cython.locals(first=View)
    cdef bint _wants(self, View view) except -1
    cdef _take(self, View view)
    cdef _end(self)

cdef class ContextCollector(Collector):
    cdef RecordCollector _records

    cdef bint _wants(self, View view) except -1
    @cython.locals(gathered=Gathered, earlier=Gathered)
    cdef _take(self, View view)
