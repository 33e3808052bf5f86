cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport characters, searches
from streamx.core.records cimport content, late_tags
from streamx.core.records.arena cimport Arena, DocumentInfo
from streamx.core.syntax cimport attributes, forms, text
from streamx.core.syntax.attributes cimport AttributeScanner

@cython.final
cdef class Destinations:
    cdef object _page_url, _urls
    cdef AttributeScanner _scanner
    cdef Buffer _value
    cdef bint was_fragment, _is_base_final
    cdef str _base
    cdef list _prefixes

    @cython.locals(data=Data, start=Py_ssize_t, end=Py_ssize_t)
    cdef bint write(self, Buffer out, Arena arena, int element, bytes attribute) except -1
    @cython.locals(is_absolute=bint, is_name=bint, host_end=Py_ssize_t, form=Py_ssize_t)
    cdef bint _write_common(self, Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(url=str, encoded=bytes)
    cdef bint _write_resolved(self, Buffer out, DocumentInfo info, str written) except -1
    @cython.locals(page=bytes, path=bytes)
    cdef int _find_base(self, DocumentInfo info, str url) except -1

cdef Py_ssize_t _host_start(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(is_name=bint)
cdef Py_ssize_t _plain_host_end(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef bint _is_unusual(Data data, Py_ssize_t start, Py_ssize_t end, bint is_name) noexcept
@cython.locals(scheme=str)
cdef bint _is_unsafe(str url) except -1
@cython.locals(at=Py_ssize_t)
cdef int _write_escaped(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
