cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.selectors cimport ops, simple
from streamx.core.selectors.model cimport Test
from streamx.core.syntax cimport tags

cdef int _FEW, _FILTER_BITS, _IS_FILED, _HAS_VALUES, NAME_SEED, ATTRIBUTE_SEED

@cython.final
cdef class Subject:
    cdef Test test, relation, name
    cdef tuple parts, passed
    cdef Py_ssize_t key

    @cython.locals(part=Test)
    cdef bytes word(self)

@cython.final
cdef class Index:
    cdef list subjects, by_tag, for_all
    cdef dict by_hash, by_relation, set_of
    cdef int reads
    cdef bint counts_types, hashes_names, hashes_attributes
    cdef object _filter_block
    cdef int* _filter
    cdef object _key_block
    cdef int* key_of_name

    @cython.locals(subject=Subject, subjects=list, name=int)
    cdef int _note_plain_names(self) except -1
    cdef int _add(self, Test test, object key, Test relation) except -1
    cdef _add_relations(self, Test test, object key, set seen)
    @cython.locals(groups=dict, subject=Subject)
    cdef int _file_all(self) except -1
    cdef _file_by_name(self, Subject subject)
    @cython.locals(part=Test, attribute=Test, relation=Test)
    cdef bint _file_by_need(self, Subject subject) except -1
    cdef int _file_by_hash(self, Py_ssize_t code, Subject subject) except -1
    cdef int _mark(self, Py_ssize_t code, int bit) except -1
    cdef bint may_have_values(self, Py_ssize_t code) noexcept
    cdef list filed_under(self, Py_ssize_t code)

cdef bint _is_exact(Test attribute) except -1
@cython.locals(code=cython.longlong)
cdef Py_ssize_t mix(long long seed, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
