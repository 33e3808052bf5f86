cimport cython
from streamx.core.base.options cimport Options
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.frontends.xml.scanner cimport Scanner
from streamx.core.records.arena cimport Arena, DocumentInfo
from streamx.core.records.follower cimport Follower

cdef Py_ssize_t _BATCH, _STEP

cdef class XmlFrontEnd(FrontEnd):
    cdef readonly DocumentInfo info
    cdef readonly Options options
    cdef readonly RecordWriter writer
    cdef readonly object reader
    cdef Scanner _scanner
    cdef bytes _chunk
    cdef Py_ssize_t _batch, _taken
    cdef bint _has_tokens, _is_final

    cdef push(self, bytes chunk, bint is_text, bint final)
    cpdef bytes read(self)
    cdef bint build(self) except -1
    @cython.locals(is_long=bint, end=Py_ssize_t)
    cdef bint _take_input(self) except -1
    cdef object _report(self, object fault, Py_ssize_t at)
    cdef Py_ssize_t line(self) except -1
