cimport cython
from streamx.core.base cimport memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.records cimport flags, kinds
from streamx.core.records.arena cimport DocumentInfo, Arena
from streamx.core.syntax cimport tags

cdef tuple pack(Arena arena, int root)
cdef int _write_number(Buffer out, Py_ssize_t number) except -1
@cython.locals(reader=_Reader)
cdef Arena unpack(tuple packed)

@cython.final
cdef class _Reader:
    cdef bytes data
    cdef Py_ssize_t position

    cdef int record(self, Arena arena, int last) except -1
    @cython.locals(number=Py_ssize_t, byte=Py_ssize_t, shift=int)
    cdef Py_ssize_t _number(self, Py_ssize_t most) except -1
