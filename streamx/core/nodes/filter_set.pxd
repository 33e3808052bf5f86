cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.memory cimport Data
from streamx.core.nodes.filters cimport Filter
from streamx.core.records cimport content, flags, kinds
from streamx.core.records.arena cimport Arena, View
from streamx.core.syntax cimport attributes, forms, tags, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef dict _WORD_LISTS

@cython.final
cdef class NameTest(Filter):
    cdef bytes _known
    cdef list _endings
    cdef bint _reads_bytes

    cdef prepare(self)
    @cython.locals(is_parsed=bint)
    cdef bint passes(self, Arena arena, int node) except -1
    @cython.locals(ending=bytes)
    cdef bint _has_ending(self, Arena arena, int node) except -1

@cython.final
cdef class AttributeTest(Filter):
    cdef str _name
    cdef AttributeScanner _scanner
    cdef bytes _key, _folded_key
    cdef list _words
    cdef bint _reads_bytes

    cdef prepare(self, str name)
    @cython.locals(is_parsed=bint, is_respelt=bint)
    cdef bint passes(self, Arena arena, int node) except -1
    cdef bint _lacks_words(self, Data data, int form) except -1
    cdef bint _accepts_value(self, Arena arena, int node, str value) except -1

cdef bint _can_read_bytes(Filter test) except -1
cdef bint _has_word(Data data, Py_ssize_t start, Py_ssize_t end, bytes word) noexcept

@cython.final
cdef class FilterSet:
    cdef NameTest _name
    cdef list _attributes
    cdef Filter _string
    cdef int _previous, _chain_end
    cdef str last_string
    cdef bint runs_user_code, _finds_strings

    @cython.locals(test=AttributeTest)
    cdef _add_attributes(self, object attrs, dict keywords)
    cdef start_walk(self)
    @cython.locals(test=AttributeTest, is_parent=bint)
    cdef bint may_match(self, Arena arena, int node) except -1
    @cython.locals(test=AttributeTest)
    cdef bint matches(self, View view, str string) except -1

cdef int _only_descendant(Arena arena, int node) noexcept
cdef str _string_of(Arena arena, int node)
