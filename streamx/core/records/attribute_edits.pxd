cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, forms, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef Buffer _span, _seen
cdef Py_ssize_t _LARGEST_KEPT

@cython.final
cdef class NamePattern:
    cdef bytes exact, lower
    cdef bint _is_prefix

    cdef inline bint matches(self, Data data, Py_ssize_t start, Py_ssize_t end, bint is_xml) except -1

cdef class AttributeEdit:
    cdef tuple _arguments
    cdef list _kept, _dropped, _assigned, _values
    cdef bint _keeps_all
    cdef Buffer _added

    cdef _add(self, NamePattern name, bytes value)
    @cython.locals(
        scanner=AttributeScanner, name=NamePattern, seen=Buffer, index=Py_ssize_t, is_xml=bint,
        is_changed=bint, has_case=bint,
    )
    cdef bint apply(self, Arena arena, int node) except -1
    @cython.final
    @cython.locals(name=NamePattern)
    cdef bint _only_adds(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.final
    cdef bint _stays(self, Data data, AttributeScanner scanner, bint is_xml) except -1

cdef list _DECLARATIONS

@cython.locals(at=Py_ssize_t, byte=int)
cdef bint can_edit(Arena arena, int node, bytes name) except -1
@cython.locals(scanner=AttributeScanner)
cdef int edit_one(Arena arena, int node, bytes name, bytes value) except -1
@cython.locals(name=NamePattern, index=Py_ssize_t)
cdef Py_ssize_t index_in(list names, Data data, AttributeScanner scanner, bint is_xml) except -2
cdef Buffer _zeros(Py_ssize_t count)
cdef Buffer _new_span(Arena arena, int node, Py_ssize_t end)
cdef int replace_span(Arena arena, int node, Buffer out) except -1
cdef int _copy_attribute(Buffer out, Data data, AttributeScanner scanner) except -1
cdef bint _assign(Buffer out, Data data, AttributeScanner scanner, int form, bytes value) except -1
cdef int _append(Buffer out, bytes name, bytes value) except -1
@cython.locals(start=Py_ssize_t, at=Py_ssize_t)
cdef int write_value(Buffer out, bytes value) except -1
