cimport cython
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.records cimport flags, kinds, transfer
from streamx.core.records.arena cimport Arena, DocumentInfo, View

cdef class ParsedTreeFrontEnd(FrontEnd):
    cdef View _source

    @cython.locals(info=DocumentInfo)
    cdef set_source(self, View source)
    cdef push(self, bytes chunk, bint is_text, bint final)
    @cython.locals(source=View, child=int)
    cdef bint build(self) except -1
    @cython.locals(arena=Arena, node=int, root=int)
    cdef _add_copy(self, View source, int original)
    cdef Py_ssize_t line(self) except -1
