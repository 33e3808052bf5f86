cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.syntax cimport attributes

cdef Py_ssize_t _NAME_BYTES

@cython.final
cdef class Names:
    cdef RecordWriter _writer
    cdef set _all
    cdef list _recent
    cdef long long _size

    @cython.locals(name=bytes)
    cdef int count(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef bytes _add(self, bytes name)
