cimport cython
from streamx.selectors cimport index as indexes
from streamx.selectors cimport ops, simple
from streamx.selectors.index cimport Index, Subject
from streamx.selectors.matcher cimport Matcher
from streamx.selectors.scope cimport Scope
from streamx.selectors.model cimport Test
from streamx.store cimport content
from streamx.store.store cimport Store
from streamx.syntax cimport tags

@cython.final
cdef class Tracker:
    cdef Store _store
    cdef Index _index
    cdef Matcher matcher
    cdef bint keeps_scopes, is_idle, reads_neighbours
    cdef Subject undecided
    cdef Py_ssize_t key_count, first_key
    cdef list _other_keys, passed, _active
    cdef frozenset _active_for

    cdef bint match(self, int node, Scope scope) except -1
    @cython.locals(subject=Subject, is_plain_name=bint, answer=int)
    cdef inline _try(self, list subjects, int node)
    cdef inline _add_key(self, Py_ssize_t key)
    cdef tuple keys(self)
    cdef Py_ssize_t _name_hash(self, int node) except -1
    @cython.locals(found=list)
    cdef _try_by_attributes(self, int node)
    cdef list _active_under(self, frozenset holding)
    @cython.locals(scope=Scope)
    cdef Scope enter(self, int node, Scope outer, bint was_matched)
    @cython.locals(relation=Test, is_shared=bint)
    cdef add_relations(self, Scope scope, list passed)
    @cython.locals(relation=Test)
    cdef leave(self, Scope scope, Scope outer)
    cdef forget(self, int node)
    cdef bint was_relied_on(self, frozenset relations, Py_ssize_t since) except -1
    cdef bint answered_from(self, int node) except -1

cdef list _with(list found, list subjects)
cdef _add_one(Scope scope, object key)
