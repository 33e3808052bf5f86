cimport cython
from streamx.core.base cimport buffer, memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport characters, searches
from streamx.core.records cimport content, page_urls
from streamx.core.records.arena cimport Arena, DocumentInfo
from streamx.core.syntax cimport attributes, forms, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef bytes _HEX_DIGITS

@cython.final
cdef class Destinations:
    cdef object _page_url
    cdef AttributeScanner _scanner
    cdef Buffer _value, _url
    cdef bint was_fragment

    @cython.locals(data=Data, start=Py_ssize_t, end=Py_ssize_t)
    cdef bint write(self, Buffer out, Arena arena, int element, bytes attribute) except -1
    @cython.locals(url=Buffer)
    cdef bint _write_url(self, Buffer out, DocumentInfo info, Data data, Py_ssize_t start, Py_ssize_t end) except -1

cdef bint _may_be_unsafe(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(scheme=str)
cdef bint _is_unsafe(str url) except -1
@cython.locals(at=Py_ssize_t)
cdef int _write_escaped(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
