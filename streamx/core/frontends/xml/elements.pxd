cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.frontends.xml cimport xml_chars
from streamx.core.frontends.xml.prefixes cimport Prefixes
from streamx.core.frontends.xml.references cimport References
from streamx.core.frontends.xml.reporter cimport Reporter
from streamx.core.frontends.xml.spans cimport Spans
from streamx.core.frontends.xml.start_tag cimport StartTag
from streamx.core.frontends.xml.tag_rewriter cimport TagRewriter
from streamx.core.records cimport flags, follower, kinds
from streamx.core.records.follower cimport Follower
from streamx.core.syntax cimport forms, tags

cdef Py_ssize_t _FREE_NAMESPACE
cdef dict _HTML_NAMES, _SVG_NAMES
cdef bytes _HTML_NAMESPACE, _SVG_NAMESPACE

@cython.final
cdef class Elements:
    cdef RecordWriter _writer
    cdef Follower _follower
    cdef Reporter _reporter
    cdef Spans _spans
    cdef Prefixes _prefixes
    cdef StartTag tag
    cdef TagRewriter rewriter
    cdef Buffer _name_tails
    cdef object _block
    cdef uint64_t* _names
    cdef Py_ssize_t floor, _capacity
    cdef bint _is_xhtml

    @cython.locals(is_simple=bint)
    cdef int open(self, Data data, Py_ssize_t start, Py_ssize_t after) except -1
    cdef inline int _enter(self, int node, Data data, Py_ssize_t start) except -1
    cdef inline bint _is_declared(self, Data data, Py_ssize_t start) except -1
    cdef inline int _flags_for(self, int known, Data data) noexcept
    @cython.locals(bits=int, known=int, span=Data)
    cdef int _new_with_namespace(self, Data data, Py_ssize_t start) except -1
    cdef inline int _push_name(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(size=Py_ssize_t, name_end=Py_ssize_t, closing=Py_ssize_t)
    cdef Py_ssize_t read_end_tag(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(at=Py_ssize_t, head=uint64_t)
    cdef inline bint _is_innermost(self, Data data, Py_ssize_t start, Py_ssize_t size) noexcept
    cdef inline int _close(self) except -1
