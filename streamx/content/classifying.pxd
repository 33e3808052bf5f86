cimport cython
from libc.stdint cimport uint64_t
from streamx.content cimport element_kinds
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.base.words cimport WordTable
from streamx.core.layout cimport boxes, display
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, tags
from streamx.core.syntax.attributes cimport AttributeScanner

cdef uint64_t _HASH_MASK, _LOWER_CASE
cdef bytes _TAG_KINDS, _TAG_ROLES
cdef dict _MEANINGS
cdef WordTable _WORDS

cdef int roles_of(int tag) noexcept
cdef bint is_machinery(int tag) noexcept
cdef uint64_t mixed(uint64_t digest, uint64_t value) noexcept

@cython.final
cdef class Classifier:
    cdef AttributeScanner _scanner
    cdef uint64_t look
    cdef bint is_lead, is_ingredient
    cdef int _words_for_posts

    @cython.locals(kind=int, declared=int, named=int)
    cdef int kind_of(self, Arena arena, int element, int tag) except -1
    cdef inline bint _is_called(self, Data data, bytes name) noexcept
    cdef inline bint _may_hide(self, Data data) noexcept
    @cython.locals(digits=int, is_digit=bint)
    cdef int _note_look(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    @cython.locals(worst=int, kind=int, has_body=bint, at=Py_ssize_t, start=Py_ssize_t)
    cdef int _kind_of_names(self, Data data) except -1
    @cython.locals(kind=int, found=int, meaning=int, is_prefix=bint, at=Py_ssize_t, first=Py_ssize_t)
    cdef int _kind_of_name(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1

@cython.locals(outer=int)
cdef int _kind_of_tag(Arena arena, int element, int tag) noexcept
cdef Py_ssize_t _word_end(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
@cython.locals(size=Py_ssize_t, word=uint64_t)
cdef int _meaning_of(Data data, Py_ssize_t start, Py_ssize_t end) except -1
cdef bint _is_hiding(str name) except -1
cdef int _combined(int kind, int named) noexcept
cdef bint _is_topic(Arena arena, int element, int tag) except -1
cdef bint _is_section(Arena arena, int node) except -1
