cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.frontends.xml.reporter cimport Reporter
from streamx.core.records cimport flags, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, tags

@cython.final
cdef class Spans:
    cdef Arena _arena
    cdef RecordWriter _writer
    cdef Reporter _reporter
    cdef object tag_lines

    @cython.locals(line=Py_ssize_t)
    cdef int begin_element(self) except -1
    cdef int new(
        self, int kind, int bits, Data data, Py_ssize_t start, Py_ssize_t end, int form
    ) except -1
    cdef int copy(
        self, int kind, int name, int bits, Data data, Py_ssize_t start, Py_ssize_t end, int form
    ) except -1
    cdef int add_characters(self, Data data, Py_ssize_t start, Py_ssize_t end, int form) except -1
    cdef int add_literal(self, bytes text) except -1
    cdef int open_cdata(self, Data data, Py_ssize_t at) except -1
    cdef int close_cdata(self) except -1
    cdef int add_leaf(self, int kind, Data data, Py_ssize_t start, Py_ssize_t end) except -1
