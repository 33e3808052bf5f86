cimport cython
from streamx.base cimport memory
from streamx.base.buffer cimport Buffer
from streamx.base.memory cimport Data
from streamx.selectors cimport ops
from streamx.selectors.model cimport Test
from streamx.store cimport content, flags
from streamx.store.store cimport Store
from streamx.syntax cimport attributes, tags, text
from streamx.syntax.attributes cimport AttributeScanner

@cython.final
cdef class TagReader:
    cdef Store _store
    cdef AttributeScanner scanner
    cdef Buffer _scratch
    cdef Data data
    cdef Py_ssize_t start, end

    cdef int set_up(self, Store store) except -1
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
