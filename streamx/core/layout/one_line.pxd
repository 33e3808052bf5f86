cimport cython
from streamx.core.base cimport buffer, long_searches, memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, text

@cython.locals(data=Data, start=Py_ssize_t, end=Py_ssize_t, out=Buffer)
cdef str read_line(Arena arena, int node)
@cython.locals(decoded=Buffer)
cdef int write_line(Buffer out, Arena arena, int node) except -1
@cython.locals(run=Py_ssize_t, at=Py_ssize_t, after=Py_ssize_t, size=Py_ssize_t, character=int)
cdef bint _write(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end, int form) except -1
