cimport cython
from streamx.core.base cimport lock
from streamx.core.source.original cimport Original

@cython.final
cdef class Delivery:
    cdef object _output, _declaration
    cdef Original _original
    cdef bint _has_started
    cdef bytes _first, _unfinished

    cdef write(self, bytes data, bint is_changed, bint is_last)
    cdef str text_of(self, bytes data, bint is_last)
    @cython.locals(is_utf8=bint, keeps_encoding=bint)
    cdef bytes _prepared(self, bytes data, bint is_changed, bint is_last)
    @cython.locals(keeps_encoding=bint, has_mark=bint)
    cdef bytes _started(self, bytes data, bint is_last)
