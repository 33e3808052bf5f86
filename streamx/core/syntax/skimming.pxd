cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport attributes
from streamx.core.syntax.attributes cimport AttributeScanner

cdef int _LONGEST_UNDECIDED, _OTHER, _CELL, _TABLE_END, _STRUCTURE, _TABLE_START, _LONGEST_NAME

cdef class Skimmer:
    cdef bytes _undecided
    cdef long long offset

    cdef start(self)
    @cython.locals(data=bytes)
    cdef feed(self, bytes chunk)
    cdef Py_ssize_t _search(self, Data data, Py_ssize_t end) except -1

cdef class PageTags(Skimmer):
    cdef long long html_count, body_count, base_count, last_html, last_body, last_base

    cdef bint has_any(self) noexcept
    cdef start(self)
    @cython.locals(last=Py_ssize_t, at=Py_ssize_t)
    cdef Py_ssize_t _search(self, Data data, Py_ssize_t end) except -1

cdef class Strays(Skimmer):
    cdef AttributeScanner _scanner
    cdef long long last
    cdef bint _has_table_tag

    cdef start(self)
    cdef finish(self)
    cdef bint has_table_tag(self) except -1
    @cython.locals(last=Py_ssize_t, at=Py_ssize_t, following=Py_ssize_t, kind=int)
    cdef Py_ssize_t _search(self, Data data, Py_ssize_t end) except -1
    @cython.locals(at=Py_ssize_t, stop=Py_ssize_t, name_end=Py_ssize_t)
    cdef inline Py_ssize_t _after_tag(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1

@cython.locals(is_end=bint, first=int, second=int, name=bytes)
cdef inline int _kind_of_tag(Data data, Py_ssize_t at) except -1
@cython.locals(end=Py_ssize_t)
cdef bint _is_name(Data data, Py_ssize_t at, bytes name) noexcept
