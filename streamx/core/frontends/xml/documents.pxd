cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.base.options cimport Options
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.frontends.xml cimport xml_chars
from streamx.core.frontends.xml.references cimport References
from streamx.core.frontends.xml.reporter cimport Reporter
from streamx.core.frontends.xml.tag_rewriter cimport TagRewriter
from streamx.core.records cimport kinds
from streamx.core.syntax cimport attributes

cdef int _AT_START, _AFTER_SPACE, _IN_PROLOG, _AFTER_DOCTYPE, _AFTER_ROOT_START

@cython.final
cdef class Documents:
    cdef RecordWriter _writer
    cdef Reporter _reporter
    cdef References _references
    cdef TagRewriter _rewriter
    cdef Options _options
    cdef object _reader, _doctypes
    cdef int _stage
    cdef bint _is_xhtml, _is_first, _is_standalone, may_be_html

    cdef bint has_root(self) noexcept
    cdef Py_ssize_t skip_space(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    cdef object misplaced(self, Data data, Py_ssize_t at, Py_ssize_t end)
    cdef int note_leaf(self) except -1
    cdef int _begin_another(self) except -1
    cdef int read_declaration(self, bytes declaration) except -1
    cdef int read_doctype(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int _use(self, object doctype) except -1
    @cython.locals(is_html=bint)
    cdef int begin_root(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
