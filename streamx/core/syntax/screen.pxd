cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport attributes, tags

cdef Py_ssize_t _MOST_WORDS

@cython.final
cdef class Screen:
    cdef list _words

    @cython.locals(words=tuple)
    cdef int add(self, int name, bytes word) except -1
    @cython.locals(words=tuple, word=bytes)
    cdef bint may_match(self, int name, Data data, Py_ssize_t start, Py_ssize_t end) except -1
