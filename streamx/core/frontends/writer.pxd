cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.frontends.xml_tracing cimport XmlTracer
from streamx.core.records cimport content, flags, kinds, late_tags
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, tags

@cython.final
cdef class RecordWriter:
    cdef Arena _arena
    cdef Follower _follower
    cdef object _limits
    cdef Buffer _tag
    cdef XmlTracer tracer
    cdef readonly long long max_depth
    cdef int parent, growing
    cdef Py_ssize_t _input_held, _template_depth
    cdef readonly Py_ssize_t max_token, depth
    cdef public Py_ssize_t line

    cdef bint wants_content(self) noexcept
    cdef int open(self, int node) except -1
    cdef _note_if_base(self, int node)
    cpdef int close(self) except -1
    cdef int append(self, int node) except -1
    @cython.locals(index=Py_ssize_t, known=int)
    cpdef open_html(self, str name, list pairs, int bits)
    cpdef add_text(self, str text)
    cdef int check_growth(self, Py_ssize_t size) except -1
    cpdef add_leaf(self, int kind, str data)
    cdef int _new_leaf(self, int kind, bytes data) except -1

cdef int write_attribute(Buffer out, bytes name, bytes value) except -1
@cython.locals(start=Py_ssize_t)
cdef int _write_escaped(Buffer out, Data data, Py_ssize_t end) except -1
