cimport cython
from streamx.core.nodes cimport node as nodes
from streamx.rules.model cimport extraction as extractions
from streamx.rules.model.values cimport Matches
from streamx.rules.model.extraction cimport Gathered, Extraction
from streamx.rules.model.steps cimport Position, PathStep
from streamx.core.selectors cimport ops
from streamx.core.selectors.model cimport Test
from streamx.core.syntax cimport tags
from streamx.core.records cimport flags, kinds, sizes
from streamx.core.records.arena cimport Arena, View

cdef object _STOP
cdef int _MANY_NESTED, _NOT_READY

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
    cdef readonly bint holds_others, is_direct
    cdef public bint ignores_others
    cdef int _last_read
    cdef Test sibling_test
    cdef Gate _gate
    cdef View _outermost
    cdef set _closed
    cdef Arena _page
    cdef dict _windows

    cdef int reset(self) except -1
    cdef int finish(self) except -1
    @cython.final
    @cython.locals(bits=int, last=int)
    cdef bint can_read(self, Arena arena, int node) noexcept
    @cython.final
    cdef int read(self, Arena arena, int node) except -1
    @cython.final
    @cython.locals(state=int)
    cdef bint is_next_match(self, Arena arena, int node) except -1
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
    cdef int _gather(self, Arena arena, int node, Gathered gathered) except -1
    cdef int _take(self, Arena arena, int node) except -1
    cdef int _end(self) except -1

cdef class RecordCollector(Collector):
    cdef bint is_inside(self) except -1
    cdef int _take(self, Arena arena, int node) except -1

@cython.locals(part=Test)
cdef Test _own_part(Test test)

cdef class FieldCollector(Collector):
    cdef object _on_final
    cdef Gathered _gathered

    cdef int reset(self) except -1
    @cython.locals(first=View)
    cdef bint _wants(self, View view) except -1
    cdef int _take(self, Arena arena, int node) except -1
    @cython.locals(is_early=bint)
    cdef int _end(self) except -1
    @cython.final
    cdef Gathered _own_gathered(self)

cdef class ContextCollector(Collector):
    cdef RecordCollector _records

    cdef bint _wants(self, View view) except -1
    @cython.locals(gathered=Gathered, earlier=Gathered)
    cdef int _take(self, Arena arena, int node) except -1
