cimport cython
from streamx.core.selectors cimport deep_text, memo, ops
from streamx.core.selectors.memo cimport Memo
from streamx.core.selectors.scope cimport Scope
from streamx.core.selectors.simple cimport TagReader
from streamx.core.selectors.model cimport Test
from streamx.core.records cimport content, flags, kinds, late_tags, lineage
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef int _LONG, _SPACING, _LONG_CLIMB, _LONG_TAG, _UNKNOWN, _PASSED

@cython.final
cdef class Matcher:
    cdef Arena _arena
    cdef int _origin, upcoming
    cdef TagReader tag
    cdef Py_ssize_t _steps, _type_steps, _count_all_after, serial, repairs
    cdef Memo memo
    cdef dict asked, touched
    cdef Scope scope
    cdef bint awaits_attributes, read_siblings

    cdef int set_up(self, Arena arena, int origin) except -1
    cdef int restart(self, Arena arena, int origin) except -1
    cdef int _test_in_full(self, Test test, int node) except -1
    cdef inline int test(self, Test test, int node) except -1
    cdef inline int _inner(self, Test test, int node) except -1
    @cython.locals(part=Test, result=int)
    cdef int _combine(self, Test test, int node, int decisive) except -1
    cdef int _attribute(self, Test test, int node) except -1
    cdef bint _is_root(self, int node) except -1
    cdef inline int _parent(self, int node) except -1
    cdef inline int _touch(self, int node) except -1
    @cython.locals(answer=int, doubt=int, is_long=bint, known=Py_ssize_t)
    cdef int _above(self, Test test, int node) except -1
    @cython.locals(answer=int, is_costly=bint)
    cdef inline int _inner_for_children(self, Test test, int parent) except -1
    @cython.locals(is_at_scope=bint)
    cdef int _sibling(self, int node, bint forwards) except -3
    @cython.locals(is_body=bint)
    cdef bint _is_last(self, int node, bint forwards) except -1
    cdef int _beside(self, Test test, int node) except -1
    cdef int _position(self, Test test, int node) except -1
    cdef int _is_counted(self, Test test, int sibling, object kind) except -1
    @cython.locals(
        at=int, hit=int, forwards=bint, resumed_at=Py_ssize_t, known=Py_ssize_t,
        count=Py_ssize_t, limit=Py_ssize_t, repairs=Py_ssize_t, steps=Py_ssize_t,
    )
    cdef Py_ssize_t _count(self, Test test, int node) except -3
    cdef Py_ssize_t _count_passed(self, Test test, object kind) except -1
    @cython.locals(hit=int)
    cdef _cache_counts(self, Test test, int node, int last, Py_ssize_t count, Py_ssize_t least)
    @cython.locals(at=int, forwards=bint, is_exact=bint, most=Py_ssize_t, count=Py_ssize_t)
    cdef _count_all_types(self, Test test, int node, Py_ssize_t limit)
    @cython.locals(parent=int, done=int, depth=int, answer=int, repairs=Py_ssize_t)
    cdef int _inside(self, Test test, int node) except -1
    cdef int _is_sought(self, Test test, int node) except -1
    @cython.locals(may_have_children=int)
    cdef bint _has_inside(self, Test test, int node) noexcept
    @cython.locals(answer=int)
    cdef int _contains(self, Test test, int node) except -1
    @cython.locals(node=int, is_found=bint)
    cdef bint _runs_over_nodes(self, Test test, str sought, int root) except -1
