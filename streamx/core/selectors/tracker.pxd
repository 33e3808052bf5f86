cimport cython
from streamx.core.selectors cimport index as indexes
from streamx.core.selectors cimport ops, simple
from streamx.core.selectors.index cimport Index, Subject
from streamx.core.selectors.matcher cimport Matcher
from streamx.core.selectors.scope cimport Scope
from streamx.core.selectors.model cimport Test
from streamx.core.records cimport content, sizes
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef Arena _NO_ARENA
cdef list _EMPTY
cdef int _COUNTER_BYTES

@cython.final
cdef class Tracker:
    cdef Arena _arena
    cdef Index _index
    cdef Matcher matcher
    cdef bint keeps_scopes, is_idle, reads_neighbours
    cdef Subject undecided
    cdef Py_ssize_t key_count, first_key, second_key, counter_bytes
    cdef list _other_keys, _active
    cdef tuple passed
    cdef frozenset _active_for

    cdef int set_up(self, Arena arena, Index index) except -1
    cdef int let_go(self) except -1
    cdef bint match(self, int node, Scope scope) except -1
    @cython.locals(subject=Subject, answer=int)
    cdef inline int _try(self, list subjects, int node) except -1
    cdef inline bint _has_key(self, Py_ssize_t key) except -1
    cdef inline int _add_key(self, Py_ssize_t key) except -1
    cdef tuple keys(self)
    cdef Py_ssize_t _name_hash(self, int node) except -1
    @cython.locals(found=list)
    cdef int _try_by_attributes(self, int node) except -1
    cdef list _active_under(self, frozenset holding)
    cdef bint can_share(self, Scope outer, bint was_matched) noexcept
    cdef int enter(self, int node, Scope outer, bint was_matched, Scope scope) except -1
    @cython.locals(relation=Test, is_shared=bint, alone=frozenset)
    cdef int _add_relations(self, Scope scope, tuple passed) except -1
    @cython.locals(relation=Test, is_new=bint)
    cdef leave(self, Scope scope, Scope outer)
    cdef void _hold(self, Scope scope, Py_ssize_t size) noexcept
    cdef int forget(self, int node) except -1
    cdef Py_ssize_t held(self) except -1
    cdef bint has_looked_at(self, int node) except -1
    cdef bint answered_from(self, int node) except -1
    cdef bint forget_walks(self) except -1
    cdef forget_everything(self)
    cdef bint allows_insertion_before(self, int table, bint is_element) except -1
    cdef bint passes(self, object test, int node) except -1
    cdef bint passed_as_before(self, Scope scope) except -1
    cdef bint hand_down(self, Scope old, Scope new) except -1
    @cython.locals(descendant=Scope, has_matched_inside=bint)
    cdef bint update_open_element(self, Scope scope, list inner) except -1
    cdef bint _was_relied_on(self, frozenset relations, Py_ssize_t since) except -1

cdef list _with(list found, list subjects)
cdef int _add_one(Scope scope, object key) except -1
