cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.frontends cimport writer
from streamx.core.frontends.xml.prefixes cimport Prefixes
from streamx.core.frontends.xml.references cimport References
from streamx.core.frontends.xml.reporter cimport Reporter
from streamx.core.syntax.attributes cimport AttributeScanner

@cython.final
cdef class TagRewriter:
    cdef Reporter _reporter
    cdef References _references
    cdef Prefixes _prefixes
    cdef AttributeScanner _scanner
    cdef Buffer _values, span
    cdef dict declared

    cdef int copy(self, bytes namespace, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef bytes rewrite(
        self, Data data, Py_ssize_t start, Py_ssize_t name_end, Py_ssize_t end, Py_ssize_t depth
    )
    cdef dict _read_values(self, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef _apply_declarations(self, dict declared, dict values)
