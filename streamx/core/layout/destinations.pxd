cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport characters, searches
from streamx.core.records cimport content, late_tags
from streamx.core.records.arena cimport Arena, DocumentInfo
from streamx.core.syntax cimport attributes, forms, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef bytes _HEX_DIGITS

@cython.final
cdef class Destinations:
    cdef object _page_url
    cdef AttributeScanner _scanner
    cdef Buffer _value, _prefix
    cdef bint was_fragment, _is_base_final, _has_prefix
    cdef Py_ssize_t _scheme_end, _origin_end, _folder_end
    cdef str _base

    @cython.locals(data=Data, start=Py_ssize_t, end=Py_ssize_t)
    cdef bint write(self, Buffer out, Arena arena, int element, bytes attribute) except -1
    @cython.locals(is_mail=bint, has_prefix=bint)
    cdef bint _write_url(self, Buffer out, DocumentInfo info, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _prefix_size(self, Data data, Py_ssize_t start, Py_ssize_t end, Py_ssize_t host) noexcept
    @cython.locals(url=str, encoded=bytes)
    cdef bint _write_resolved(self, Buffer out, str written) except -1
    cdef int _find_base(self, DocumentInfo info, str url) except -1
    @cython.locals(base=bytes, data=Data)
    cdef bint _split_base(self) except -1

cdef Py_ssize_t _host_start(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef Py_ssize_t _host_end(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef bint _is_common(Data data, Py_ssize_t start, Py_ssize_t end, Py_ssize_t host) noexcept
cdef int _write_with_host(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end, Py_ssize_t host) except -1
@cython.locals(scheme=str)
cdef bint _is_unsafe(str url) except -1
@cython.locals(at=Py_ssize_t)
cdef int _write_escaped(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
