cimport cython
from streamx.core.base cimport buffer, memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport characters, flow, marks
from streamx.core.layout.containers cimport Containers
from streamx.core.records cimport content, kinds
from streamx.core.records.arena cimport Arena

cdef str language_on(Arena arena, int element)
cdef str language_around(Arena arena, int element)

@cython.final
cdef class Fence:
    cdef Buffer _out, _code
    cdef Containers _containers
    cdef bytes _language

    cdef int start(self, Arena arena, int element) except -1
    cdef int note_language(self, Arena arena, int element) except -1
    @cython.locals(cut=Py_ssize_t)
    cdef int add_text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int add_byte(self, int byte) except -1
    cdef int end_line(self) except -1
    @cython.locals(data=Data, start=Py_ssize_t, backticks=Py_ssize_t)
    cdef int end(self) except -1
    cdef int _write_lines(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
