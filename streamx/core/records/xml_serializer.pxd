cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.records cimport content, flags, kinds, lineage, namespaces, serializer
from streamx.core.records.serializer cimport Serializer
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, tags

cdef class XmlSerializer(Serializer):
    cdef bint coerces_all, _in_start_tag, _had_element, _is_at_start, _is_page, _in_source
    cdef list _open_names, _shadowed
    cdef dict _bound, _bound_outside
    cdef bytes _default
    cdef Py_ssize_t _shadowed_depth

    cdef _start_at(self, int root, bint with_root)
    cdef write_bytes(self, bytes data)
    cdef _finish_start_tag(self)
    cdef write_start_tag(self, int node)
    cdef write_end_tag(self, int node)
    @cython.locals(has_prefix=bint)
    cdef bint _copy_tag(self, int node) except -1
    cdef _compose_tag(self, int node)
    cdef str _xml_name(self, int node, str name)
    @cython.locals(name=str)
    cdef dict _named_attributes(self, int node, dict values, dict declared)
    cdef str _attribute_namespace(self, int node, str name, dict declared)
    @cython.locals(is_reserved=bint)
    cdef _bind(self, int node, dict declared)
    cdef _unbind(self)
    cdef _write_text(self, int node)
    @cython.locals(escape=bytes, byte=int, in_attribute=bint)
    cdef _escape(self, int node, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef _write_other_leaf(self, int node)
    cdef str _doctype(self, int node)
    cdef _check_kept(self, int node, object original, object coerced)
    cdef _allow_coercion(self, int node, str what)

cdef bint _starts_noncharacter(Data data, Py_ssize_t at) noexcept
