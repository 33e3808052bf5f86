cimport cython
from streamx.core.dispatch.lossless.patches cimport Patch, Piece
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.records cimport origin_bits
from streamx.core.records.origins cimport Gap, Origins

@cython.final
cdef class Closers:
    cdef Origins _origins
    cdef Path _path
    cdef set _passed
    cdef list movable, _moved
    cdef bint _moves_all, is_after_body

    cdef bint are_pending(self) except -1
    cdef forget_passed(self)
    cdef before_flush(self, Py_ssize_t position)
    cdef write(self, Patch patch, Gap gap)
    @cython.locals(gap=Gap)
    cdef write_up_to(self, Patch patch, Py_ssize_t position, Py_ssize_t end)
    @cython.locals(piece=Piece)
    cdef move(self, Py_ssize_t offset)
    cdef bytes take(self, bytes name)
    cdef return_to_body(self, Patch patch, bytes probe)
    cdef begin_body(self)
