from streamx.base cimport lock
from streamx.frontends.front_end cimport FrontEnd
from streamx.frontends.writer cimport RecordWriter
from streamx.store.follower cimport Follower
from streamx.store.store cimport Store

cdef class LibraryFrontEnd(FrontEnd):
    cdef readonly object options, info, reader
    cdef readonly RecordWriter writer
    cdef list _recovered
    cdef object _fault

    cdef push(self, bytes chunk, bint is_text, bint final)
    cdef bint build(self) except -1
    cdef Py_ssize_t line(self) except -1
    cdef let_go(self)
