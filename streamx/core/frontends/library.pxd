from streamx.core.base cimport lock
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport Arena

cdef class LibraryFrontEnd(FrontEnd):
    cdef readonly object options, info, reader
    cdef readonly RecordWriter writer
    cdef list _recovered
    cdef object _fault

    cdef push(self, bytes chunk, bint is_text, bint final)
    cdef bint build(self) except -1
    cdef Py_ssize_t line(self) except -1
    cdef let_go(self)
