cimport cython
from streamx.content cimport classifying
from streamx.core.base cimport buffer, lock, memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport boxes, display, prose
from streamx.core.layout.int_stack cimport IntStack
from streamx.core.nodes cimport node as nodes
from streamx.core.nodes.node cimport Document, Node
from streamx.core.records cimport consumer, content, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.records.consumer cimport Consumer
from streamx.core.syntax cimport tags, text

cdef Py_ssize_t _MOST_HEADINGS, _MOST_BYTES

cdef class PageIndex(Consumer):
    cdef readonly Document document
    cdef Arena arena
    cdef int top, _title, _link, _current
    cdef IntStack text_nodes, sizes, links, headings, _metas, _scripts
    cdef tuple _blocks
    cdef int* starts
    cdef int* ends
    cdef Buffer _decoded

    cdef bint _open(self, Arena arena, int element) except -1
    cdef int _close(self) except -1
    cdef int _leaf(self, Arena arena, int node) except -1
    @cython.locals(start=Py_ssize_t)
    @cython.final
    cdef inline Py_ssize_t _size_of(self, Arena arena, int node) except -1
    @cython.final
    cdef int tag_of(self, int node) except -1
    @cython.final
    cdef bint contains(self, int outer, int inner) noexcept
    @cython.final
    cdef bint has_words(self, int node) noexcept
    cpdef view(self, int node)
    cdef int record_of(self, Node node) noexcept
    cpdef span_of(self, Node node)
    cdef str text_at(self, int position)
    @cython.locals(position=int)
    cpdef list texts(self)
    cpdef parent_at(self, int position)
    @cython.locals(at=Py_ssize_t, level=int)
    cpdef list headings_of(self, int first_level, int last_level)
    @cython.locals(at=Py_ssize_t, key=str, value=str)
    cpdef dict metas(self, frozenset wanted)
    @cython.locals(at=Py_ssize_t)
    cpdef list json_ld(self, Py_ssize_t shortest)

@cython.locals(repeated=int, at=Py_ssize_t)
cdef Py_ssize_t _collapsed_size(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cpdef Py_ssize_t size_of(str text) except -1
