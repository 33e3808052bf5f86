cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport flags, kinds
from streamx.core.records.store cimport Store
from streamx.core.syntax cimport attributes, forms, tags, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef list _NAMES

cdef Py_ssize_t attributes_start(Store store, int node) noexcept
cpdef str name_of(Store store, int node)
cdef str _spelt_name_of(Store store, int node)
cdef bint is_html(Store store, int node, int name) noexcept
cpdef dict attributes_of(Store store, int node)
cdef dict attribute_spellings(Store store, int node)
@cython.locals(scanner=AttributeScanner, folds=bint, letters=Data)
cpdef str attribute_of(Store store, int node, object name)
cpdef str data_of(Store store, int node)
cpdef str text_of(Store store, int root)
cdef int write_data(Buffer out, Store store, int node) except -1
cdef int set_data(Store store, int node, object data) except -1
cdef int set_tag(Store store, int node, object name, object values) except -1
cdef int set_xml_tag(Store store, int node, object namespace, object name, object values) except -1
cdef int _write_tag(Store store, int node, object tag) except -1
cdef int add_attributes(Store store, int node, object values) except -1
cdef str _attribute_syntax(object values)
cpdef tuple instruction_of(Store store, int node)
cpdef list doctype_of(Store store, int node)
cdef int set_doctype(Store store, int node, object name, object public_id, object system_id) except -1
cpdef str describe(Store store, int node)
cdef int trim(Store store, int node) except -1
cdef bint is_blank(Store store, int node) except -1
cdef Py_ssize_t name_start(Store store, int node) noexcept
cpdef str namespace_of(Store store, int node)
