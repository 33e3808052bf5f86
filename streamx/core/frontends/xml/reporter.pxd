cimport cython
from streamx.core.base cimport lock, memory
from streamx.core.base.memory cimport Data
from streamx.core.base.options cimport Options
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.frontends.xml cimport xml_chars
from streamx.core.records.arena cimport Arena
from streamx.core.records.follower cimport Follower

@cython.final
cdef class Reporter:
    cdef Arena _arena
    cdef Follower _follower
    cdef RecordWriter _writer
    cdef Options _options
    cdef Py_ssize_t position, line_shift, _counted, _counted_column, _counted_line, _first_column
    cdef int nesting
    cdef long long expanded, repairs

    cdef Py_ssize_t line_at(self, Py_ssize_t at) except? -1
    cdef Py_ssize_t count_columns(self, Py_ssize_t at) except -1
    cdef int discard_input(self) except -1
    cdef object error(self, object fault, Py_ssize_t at)
    cpdef int repair(self, object fault, Py_ssize_t at) except -1
    cdef int tell_fatal(self, object error) except -1
    cdef int _tell(self, object on_error, object error) except -1
    cdef object unexpected(self, object fault, Data data, Py_ssize_t at, Py_ssize_t end)
    cdef Py_ssize_t pass_unusual(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    cdef int check_characters(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    cpdef int count_expansion(self, long long size, long long read, str what) except -1
    cpdef object limit_error(self, str name, str what)
