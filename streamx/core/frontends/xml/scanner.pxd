cimport cython
from streamx.core.base cimport long_searches, memory
from streamx.core.base.memory cimport Data
from streamx.core.base.options cimport Options
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.frontends.xml cimport xml_chars, token_end
from streamx.core.frontends.xml.documents cimport Documents
from streamx.core.frontends.xml.elements cimport Elements
from streamx.core.frontends.xml.references cimport References
from streamx.core.frontends.xml.reporter cimport Reporter
from streamx.core.frontends.xml.spans cimport Spans
from streamx.core.frontends.xml.token_end cimport TokenEnd
from streamx.core.records cimport kinds
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, forms, text

cdef Py_ssize_t _LONG_TOKEN, _BATCH_TOKENS

@cython.final
cdef class Scanner:
    cdef Arena _arena
    cdef RecordWriter writer
    cdef Reporter reporter
    cdef Spans spans
    cdef Documents documents
    cdef References _references
    cdef Elements _elements
    cdef TokenEnd _token_end
    cdef bint in_cdata, _is_waiting, _may_grow

    @cython.locals(stop=cython.longlong, token=cython.longlong, count=Py_ssize_t)
    cdef bint run(self, Py_ssize_t batch, bint is_final) except -1
    cdef bint _wait(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    cdef int _finish(self) except -1
    cdef inline Py_ssize_t _read_token(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    @cython.locals(after=Py_ssize_t)
    cdef inline Py_ssize_t _read_text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _before_brackets(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef Py_ssize_t _read_reference(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    @cython.locals(at=Py_ssize_t)
    cdef int _read_entity(self, bytes markup) except -1
    @cython.locals(is_comment=bint, opening=bytes, after=Py_ssize_t)
    cdef Py_ssize_t _read_markup(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    cdef Py_ssize_t _read_cdata(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _read_comment(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    @cython.locals(start=Py_ssize_t)
    cdef Py_ssize_t _read_instruction(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
