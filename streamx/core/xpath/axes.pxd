cimport cython
from streamx.core.base cimport memory
from streamx.core.xpath cimport codes, data_model
from streamx.core.xpath.data_model cimport Item
from streamx.core.xpath.expressions cimport Context, Expression
from streamx.core.xpath.node_tests cimport NodeTest

cdef int _SHORT_GAP

@cython.locals(predicate=Expression, passes=bint)
cdef int keep_passing(Context context, Py_ssize_t start, list predicates) except -1
cdef bint _is_checkpoint(long long node) noexcept

@cython.final
cdef class Step:
    cdef readonly int axis
    cdef readonly NodeTest test
    cdef readonly list conditions, positional
    cdef Py_ssize_t _limit

    cdef int apply(self, Context context, Py_ssize_t start, bint needs_one) except -1
    cdef bint _may_be_unordered(self, Context context, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef Item _first_to_end(self, Context context, Py_ssize_t start) noexcept
    cdef int _push_from(self, Context context, Item item, Py_ssize_t limit, set visited) except -1
    cdef inline bint _accepts(self, Context context, int node) except -1
    @cython.locals(condition=Expression)
    cdef bint _meets_conditions(self, Context context, Item item) except -1
    @cython.locals(passes=bint)
    cdef int _push_self(self, Context context, Item item) except -1
    @cython.locals(may_jump=bint)
    cdef int _push_children(self, Context context, int parent, Py_ssize_t full) except -1
    cdef int _push_from_outermost(self, Context context, Py_ssize_t at, Py_ssize_t end) except -1
    cdef Py_ssize_t _push_descendants(
        self, Context context, int root, Py_ssize_t full, Py_ssize_t at, Py_ssize_t end
    ) except -1
    @cython.locals(node=int, firsts=dict)
    cdef int _first_descendant(self, Context context, int root) except -1
    @cython.locals(may_jump=bint, node=int)
    cdef int _push_outside(self, Context context, Item item, Py_ssize_t full, set visited) except -1
    @cython.locals(passed=list)
    cdef int _first_accepted(self, Context context, int node) except -1
    @cython.locals(is_record=bint)
    cdef int _start(self, Context context, Item item) except -1
    cdef int _advance(self, Context context, int node) except -1
