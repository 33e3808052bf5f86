cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.frontends.xml cimport xml_chars
from streamx.core.frontends.xml.prefixes cimport Prefixes
from streamx.core.frontends.xml.references cimport References
from streamx.core.frontends.xml.reporter cimport Reporter
from streamx.core.syntax cimport attributes

cdef Py_ssize_t _MOST_COMPARED

@cython.final
cdef class StartTag:
    cdef Reporter _reporter
    cdef References _references
    cdef Prefixes _prefixes
    cdef Py_ssize_t name_end, local_start, attributes_end, _last_local_start
    cdef bint is_empty, is_plain
    cdef object _block
    cdef uint64_t* _names

    @cython.locals(at=Py_ssize_t, count=Py_ssize_t, seen=uint64_t, bit=uint64_t)
    cdef Py_ssize_t read(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef inline Py_ssize_t _read_name(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef inline Py_ssize_t _read_closing(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    @cython.locals(index=Py_ssize_t, size=Py_ssize_t)
    cdef int _check_repeat(
        self, Data data, Py_ssize_t start, Py_ssize_t end, Py_ssize_t count
    ) except -1
    @cython.locals(is_bound=bint)
    cdef int _check_prefix(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef inline Py_ssize_t _read_value(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
    @cython.locals(after=Py_ssize_t)
    cdef Py_ssize_t _skip_in_value(self, Data data, Py_ssize_t at, Py_ssize_t end) except -1
