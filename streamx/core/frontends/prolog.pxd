cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport attributes, forms, text
from streamx.core.syntax.attributes cimport AttributeScanner

@cython.final
cdef class Prolog:
    cdef bint is_declared, has_subset, has_xhtml_doctype, has_xml_attribute
    cdef bytes doctype, root, namespace

    @cython.locals(at=Py_ssize_t)
    cdef bint read(self, bytes head, Py_ssize_t end) except -1
    cdef Py_ssize_t _read_doctype(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    @cython.locals(scanner=AttributeScanner)
    cdef bint _read_root(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1

cdef bint _is_declaration(Data data, Py_ssize_t at, Py_ssize_t end) except -1
cdef Py_ssize_t _after_comment(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
