cimport cython
from streamx.rules.model cimport copies, steps
from streamx.rules.model.field_index cimport FieldIndex
from streamx.rules.model.readers cimport Value
from streamx.rules.model.extraction cimport Gathered, Extraction
from streamx.rules.model.shortcuts cimport Shortcut
from streamx.rules.model.steps cimport Filter, Find
from streamx.core.records.arena cimport Arena

cdef object _MISSING
cdef int _DEEPEST
cdef Gathered _NOTHING
cdef Arena _NO_ARENA

cdef class Matches(Value):
    cdef readonly object label
    cdef readonly list path
    cdef readonly Value item
    cdef readonly bint only_first, flattens
    cdef readonly Filter until
    cdef public Shortcut shortcut
    cdef Find _only_step

    @cython.locals(gathered=Gathered, items=list, index=Py_ssize_t)
    cdef read(self, Extraction extraction, Arena arena, int node)
    cdef int _read_each(self, Extraction extraction, Arena arena, int origin, Find step, list items) except -1
    cdef first(self, Extraction extraction, Arena arena, int node)
    cdef int add_item(self, Extraction extraction, Arena arena, int node, list items) except -1
    cdef Arena _run(self, Extraction extraction, Arena arena, int origin, int node, Filter until)
    @cython.locals(gathered=Gathered)
    cdef Py_ssize_t line(self, Extraction extraction, Arena arena, int node) except -1
    @cython.locals(gathered=Gathered)
    cdef bint is_final(self, Extraction extraction) except -1

cdef class Wrapper(Value):
    cdef Value inner

    cdef Py_ssize_t line(self, Extraction extraction, Arena arena, int node) except -1
    cdef bint is_final(self, Extraction extraction) except -1

cdef class First(Wrapper):
    cdef Matches _matches

    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class Joined(Wrapper):
    @cython.locals(texts=list)
    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class Outside(Wrapper):
    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class Without(Wrapper):
    cdef list _unwanted

    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class Converted(Wrapper):
    cdef tuple _formats
    cdef object _label
    cdef bint _each

    cdef read(self, Extraction extraction, Arena arena, int node)
    cdef _convert(self, Extraction extraction, Arena arena, int node, object raw)

cdef class Carried(Wrapper):
    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class CarryScope(Wrapper):
    cdef read(self, Extraction extraction, Arena arena, int node)

cpdef bint is_empty(object value) except -1
cdef _own_copy(object value)

cdef class OrDefault(Wrapper):
    cdef object _label, _default
    cdef bint _is_required

    @cython.final
    cdef instead_of(self, object value, Extraction extraction, Arena arena, int node)
    cdef read(self, Extraction extraction, Arena arena, int node)

cdef class FirstOf(Value):
    cdef tuple _options
    cdef object _is_empty

    @cython.locals(option=Value)
    cdef read(self, Extraction extraction, Arena arena, int node)
    @cython.locals(option=Value)
    cdef bint is_final(self, Extraction extraction) except -1

cdef class When(Value):
    cdef Value _subject, _then
    cdef str _text

    cdef read(self, Extraction extraction, Arena arena, int node)

@cython.final
cdef class Field:
    cdef readonly object key
    cdef readonly Value value
    cdef OrDefault _fallback
    cdef Shortcut shortcut
    cdef Py_ssize_t _slot

    cdef Py_ssize_t place(self, Py_ssize_t base) noexcept
    cdef read_by(self, Shortcut shortcut, Extraction extraction, Arena arena, int node, Py_ssize_t base)
    cdef without_match(self, Extraction extraction, Arena arena, int node)

cdef class Record(Value):
    cdef readonly list fields
    cdef readonly FieldIndex index
    cdef object _build

    @cython.locals(field=Field, record=dict)
    cdef read(self, Extraction extraction, Arena arena, int node)
    @cython.locals(field=Field)
    cdef bint is_final(self, Extraction extraction) except -1

cdef class Instance(Wrapper):
    cdef object _blame
    cdef public object make
    cdef public Py_ssize_t count_in_order

    @cython.locals(values=dict)
    cdef read(self, Extraction extraction, Arena arena, int node)

cpdef read_page(Value value, Extraction extraction)
@cython.locals(wrapper=Wrapper, matches=Matches)
cdef Shortcut _shortcut_of(Value value)
