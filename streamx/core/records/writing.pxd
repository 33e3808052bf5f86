cimport cython
from streamx.core.records cimport kinds
from streamx.core.records.html_serializer cimport HtmlSerializer
from streamx.core.records.serializer cimport Serializer
from streamx.core.records.arena cimport Arena
from streamx.core.records.xml_serializer cimport XmlSerializer

cdef Serializer serializer_for(Arena arena, Py_ssize_t capacity)
cdef str html_of(Arena arena, int node, bint with_root)
cdef bytes bytes_of(Arena arena, int node)
cdef str xml_of(Arena arena, int node, bint coerces_all)
cdef Py_ssize_t _capacity(Arena arena, int node) noexcept
cdef str _written(Serializer writer, int node, bint with_root)
