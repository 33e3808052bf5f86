cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport memory, utf8
from streamx.core.base.memory cimport Data
from streamx.core.base.span_table cimport SpanTable
from streamx.core.dispatch.frames cimport Frame
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.layout cimport prose
from streamx.core.records cimport content
from streamx.core.records.name_table cimport NameTable
from streamx.core.syntax cimport text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef Py_ssize_t _MOST_PATHS, _DEEPEST, _SAMPLE_LENGTH, _UNLISTED
cdef Py_ssize_t _PARENT, _NAME, _DEPTH, _COUNT, _OWNER, _ROW_SIZE

cdef class PathSink(Sink):
    cdef NameTable _names
    cdef SpanTable _paths
    cdef list _samples
    cdef AttributeScanner _scanner
    cdef object _row_block, _node_block
    cdef uint64_t* _rows
    cdef int* _path_by_node
    cdef Py_ssize_t _node_capacity
    cdef uint64_t _serial

    @cython.locals(path=Py_ssize_t, row=Py_ssize_t)
    cpdef list paths(self)
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    cdef int _count_attributes(self, int node, int owner) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    cdef int leaf(self, int node, tuple steps, Frame outer) except -1
    @cython.locals(is_wanted=bint, is_long=bint)
    cdef int _sample(self, int path, int node, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(key=Py_ssize_t, path=int, depth=Py_ssize_t)
    cdef int _path_to(self, int parent, int name) except -1
