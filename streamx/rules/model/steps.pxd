cimport cython
from streamx.rules.model.extraction cimport Extraction
from streamx.core.selectors cimport ops, search
from streamx.core.selectors.matcher cimport Matcher
from streamx.core.selectors.model cimport Test
from streamx.core.records cimport content, kinds, lineage
from streamx.core.syntax cimport tags
from streamx.core.records.arena cimport Arena

cdef class PathStep:
    cdef list apply(self, Extraction extraction, Arena arena, list nodes)

cdef class Find(PathStep):
    cdef readonly list alternatives
    cdef Test _test
    cdef bint _includes_context, _is_context_only, _is_absolute

    @cython.locals(is_plain=bint)
    cdef bytes only_name(self)
    @cython.locals(origin=int)
    cdef list apply(self, Extraction extraction, Arena arena, list nodes)
    cdef int after(self, Extraction extraction, Arena arena, int origin, int node) except -1
    @cython.locals(node=int, above=int, is_element=bint)
    cdef int _first_inside(self, dict firsts, Matcher matcher, int origin) except -1

@cython.locals(part=Test)
cdef bint _names_scope(Test test) except -1

cdef class Filter(PathStep):
    cdef readonly str css
    cdef readonly Test test

    cdef list apply(self, Extraction extraction, Arena arena, list nodes)
    @cython.locals(is_element=bint)
    cdef bint passes(self, Extraction extraction, Arena arena, int node) except -1

cdef class Position(PathStep):
    cdef readonly object start, stop, stride, delay
    cdef readonly bint is_inverted

    cdef list apply(self, Extraction extraction, Arena arena, list nodes)

cdef class PerNode(PathStep):
    cdef readonly list paths

    cdef list apply(self, Extraction extraction, Arena arena, list nodes)

cdef class Traverse(PathStep):
    cdef readonly object axis
    cdef readonly bint is_one_step, is_reversed
    cdef readonly Filter until

    cdef list apply(self, Extraction extraction, Arena arena, list nodes)
    @cython.locals(node=int)
    cdef _walk(self, Extraction extraction, Arena arena, int origin, list found)
    cdef int _next(self, Arena arena, int node) except -1

@cython.locals(step=PathStep)
cdef list follow(Extraction extraction, list path, Arena arena, list nodes)
@cython.locals(node=int)
cdef list in_document_order(Arena arena, list nodes)
@cython.locals(forwards=int, backwards=int)
cdef list _last_first(Arena arena, list siblings)
