cimport cython
from streamx.core.records cimport kinds
from streamx.core.records.html_serializer cimport HtmlSerializer
from streamx.core.records.serializer cimport Serializer
from streamx.core.records.store cimport Store
from streamx.core.records.xml_serializer cimport XmlSerializer

cdef Serializer serializer_for(Store store, Py_ssize_t capacity)
cdef str html_of(Store store, int node, bint with_root)
cdef bytes bytes_of(Store store, int node)
cdef str xml_of(Store store, int node, bint coerces_all)
cdef Py_ssize_t _capacity(Store store, int node) noexcept
cdef str _written(Serializer writer, int node, bint with_root)
