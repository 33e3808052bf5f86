cimport cython
from streamx.core.base cimport memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data

cdef bytes _SHORT_ESCAPES, _HEX_DIGITS

@cython.locals(lead=int, size=Py_ssize_t, lowest=int, highest=int, later=Py_ssize_t)
cdef Py_ssize_t character_size(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
@cython.locals(lead=int, code=int)
cdef Py_ssize_t space_size(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef Py_ssize_t stripped_start(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(last=Py_ssize_t)
cdef Py_ssize_t stripped_end(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(at=Py_ssize_t)
cdef repair(Buffer out, Py_ssize_t start)
@cython.locals(rest=bytes)
cdef int _repair_from(Buffer out, Py_ssize_t at) except -1
@cython.locals(at=Py_ssize_t, repaired=bytes)
cdef int write_json(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
@cython.locals(letter=int)
cdef int _write_escape(Buffer out, int byte) except -1
