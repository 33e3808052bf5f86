cimport cython
from streamx.core.base cimport buffer, memory, url_joining, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport attribute_edits, content, flags, page_urls
from streamx.core.records.arena cimport Arena
from streamx.core.records.attribute_edits cimport AttributeEdit, NamePattern
from streamx.core.syntax cimport tags, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef int _ONE, _HREF, _WORDS, _SRCSET

cdef class UrlEdit(AttributeEdit):
    cdef tuple _url_names
    cdef list _patterns
    cdef bytes _kinds
    cdef object _base_url
    cdef bint _only_absolute

    @cython.locals(scanner=AttributeScanner, span=Buffer, is_xml=bint, copied=Py_ssize_t, value=bytes)
    cdef bint apply(self, Arena arena, int node) except -1
    @cython.final
    @cython.locals(is_same=bint)
    cdef bytes _changed(self, Arena arena, int node, int kind, Data data, Py_ssize_t start, Py_ssize_t end)
    @cython.final
    cdef int _write_list(
        self, Buffer out, Arena arena, int node, bint is_srcset, Data data, Py_ssize_t at, Py_ssize_t end
    ) except -1
    @cython.final
    cdef int _write_url(
        self, Buffer out, Arena arena, int node, Data data, Py_ssize_t start, Py_ssize_t end
    ) except -1

@cython.locals(edit=UrlEdit)
cdef str resolved(Arena arena, int node, object name, object value, object base_url)
cdef inline bint _is_named(Arena arena, int node, int tag, str name) except -1
@cython.locals(is_link=bint)
cdef bint _stays(Arena arena, int node, int kind, Data data, Py_ssize_t start, Py_ssize_t end) except -1
cdef Py_ssize_t _descriptors_end(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
