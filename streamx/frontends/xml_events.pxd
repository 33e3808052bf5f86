cimport cython
from streamx.frontends.writer cimport RecordWriter
from streamx.store cimport flags, kinds
from streamx.syntax cimport tags

cdef Py_ssize_t _MOST_NAMES, _LONGEST_NAME

@cython.final
cdef class XmlEvents:
    cdef object _parser, _bytes_read, _on_text, _copied
    cdef RecordWriter _writer
    cdef list _declarations
    cdef dict _heads, _attribute_names
    cdef bint _hears_text
    cdef public Py_ssize_t line_shift
    cdef public bint in_prolog, in_doctype, has_defaults
    cdef public object before_tag

    @cython.locals(line=Py_ssize_t)
    cpdef note_line(self)
    @cython.locals(index=Py_ssize_t, key=str)
    cpdef on_start(self, str name, list attributes)
    cdef bytes _learn_element(self, str name)
    cdef str _learn_attribute(self, str name)
    cdef _remember(self, dict known, str name, object spelling)
    cdef _listen_for_text(self)
    cpdef on_text(self, str text)
    cdef _add_leaf(self, int kind, str data)
