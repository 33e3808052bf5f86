cimport cython
from streamx.base cimport memory
from streamx.base.buffer cimport Buffer
from streamx.store cimport flags, kinds
from streamx.store.store cimport DocumentInfo, Store
from streamx.syntax cimport tags

cdef tuple pack(Store store, int root)
cdef int _write_number(Buffer out, Py_ssize_t number) except -1
@cython.locals(reader=_Reader)
cdef Store unpack(tuple packed)

@cython.final
cdef class _Reader:
    cdef bytes data
    cdef Py_ssize_t position

    cdef int record(self, Store store, int last) except -1
    @cython.locals(number=Py_ssize_t, byte=Py_ssize_t, shift=int)
    cdef Py_ssize_t _number(self, Py_ssize_t most) except -1
