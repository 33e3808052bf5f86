cimport cython
from streamx.core.base cimport memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.selectors cimport ops
from streamx.core.selectors.model cimport Test
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, forms, tags, text
from streamx.core.syntax.attributes cimport AttributeScanner

@cython.final
cdef class TagReader:
    cdef Arena _arena
    cdef AttributeScanner scanner
    cdef Buffer _scratch
    cdef Data data
    cdef Py_ssize_t start, end

    cdef int set_up(self, Arena arena) except -1
    cdef bint has_name(self, Test test, int node) except -1
    cdef bint has_namespace(self, Test test, int node) except -1
    cdef object type_of(self, int node)
    @cython.locals(folds=bint)
    cdef bint find_attribute(self, Test test, int node) except -1
    cdef int read_value(self, int node) except -1
    @cython.locals(folds=bint, ends_there=bint, first=int, other=int)
    cdef bint value_passes(self, Test test, int node) except -1
    cdef bint _ignores_case(self, Test test, int node) noexcept

cdef bint _equals(Data data, Py_ssize_t start, Py_ssize_t end, bytes word, bint folds) noexcept
cdef Py_ssize_t local_start(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef Py_ssize_t word_end(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
