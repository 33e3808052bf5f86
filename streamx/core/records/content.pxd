cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport flags, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, forms, tags, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef list _NAMES

cdef Py_ssize_t attributes_start(Arena arena, int node) noexcept
cpdef str name_of(Arena arena, int node)
cdef str _spelt_name_of(Arena arena, int node)
cdef bint is_html(Arena arena, int node, int name) noexcept
cpdef dict attributes_of(Arena arena, int node)
cdef dict attribute_spellings(Arena arena, int node)
@cython.locals(scanner=AttributeScanner, letters=Data)
cpdef str attribute_of(Arena arena, int node, object name)
@cython.locals(is_in_input=bint, tag=cython.longlong)
cdef bint find_attribute(
    Arena arena, int node, AttributeScanner scanner, Data name, Py_ssize_t size, bint fold_case
) noexcept
cpdef str data_of(Arena arena, int node)
cpdef str text_of(Arena arena, int root)
cdef int write_data(Buffer out, Arena arena, int node) except -1
cdef int set_data(Arena arena, int node, object data) except -1
cdef int set_tag(Arena arena, int node, object name, object values) except -1
cdef int set_xml_tag(Arena arena, int node, object namespace, object name, object values) except -1
cdef int _write_tag(Arena arena, int node, object tag) except -1
cdef int add_attributes(Arena arena, int node, object values) except -1
cdef str _attribute_syntax(object values)
cpdef tuple instruction_of(Arena arena, int node)
cpdef list doctype_of(Arena arena, int node)
cdef int set_doctype(Arena arena, int node, object name, object public_id, object system_id) except -1
cpdef str describe(Arena arena, int node)
cdef int trim(Arena arena, int node) except -1
cdef bint is_blank(Arena arena, int node) except -1
cdef Py_ssize_t name_start(Arena arena, int node) noexcept
cpdef str namespace_of(Arena arena, int node)
