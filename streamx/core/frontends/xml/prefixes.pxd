cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.frontends.xml cimport xml_chars
from streamx.core.frontends.xml.reporter cimport Reporter

cdef bytes _FOR_XML_PREFIX, _FOR_XMLNS_PREFIX, _UNDECLARED
cdef Py_ssize_t _MOST_COMPARED

@cython.final
cdef class Prefixes:
    cdef bytes _default
    cdef Py_ssize_t depth
    cdef Reporter _reporter
    cdef bint may_clash, has_default
    cdef dict _bound
    cdef list _outer

    cdef _set_default(self, bytes namespace)
    @cython.locals(name=bytes)
    cdef dict enter(self, dict values, Py_ssize_t depth)
    @cython.locals(name=bytes)
    cdef _bind(self, dict declarations, Py_ssize_t depth)
    @cython.locals(hidden=dict)
    cdef leave(self)
    cdef bytes namespace_of(self, bytes name)
    cdef bytes find(self, Data data, Py_ssize_t start, Py_ssize_t end)

@cython.locals(local=Py_ssize_t)
cdef Py_ssize_t _find_colon(Data data, Py_ssize_t start, Py_ssize_t end) except -1
cdef bytes _local_part(bytes name)
cdef _check_binding(bytes prefix, bytes namespace)
