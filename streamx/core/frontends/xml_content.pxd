cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.frontends cimport writer
from streamx.core.frontends.writer cimport RecordWriter
from streamx.core.frontends.xml_names cimport Names
from streamx.core.frontends.xml_prefixes cimport Prefixes
from streamx.core.records cimport flags, kinds
from streamx.core.syntax cimport attributes, tags
from streamx.core.syntax.attributes cimport AttributeScanner

cdef Py_ssize_t _CDATA_OPENING, _FREE_NAMESPACE
cdef dict _XML_CHARACTERS, _HTML_NAMES, _SVG_NAMES
cdef bytes _HTML_NAMESPACE, _SVG_NAMESPACE

@cython.final
cdef class XmlContent:
    cdef RecordWriter _writer
    cdef Prefixes _prefixes
    cdef Names _names
    cdef AttributeScanner _scanner
    cdef Buffer _tag, _decoded
    cdef object _entities
    cdef bint _in_cdata, _is_xhtml
    cdef int _nesting
    cdef long long _copied, _offset
    cdef readonly Py_ssize_t position
    cdef readonly dict declared
    cdef public object tag_lines

    cpdef read(self, bytes piece, Py_ssize_t start, long long offset)
    cdef inline void _move_to(self, Data data, Py_ssize_t at) noexcept
    cdef _read(self, bytes piece, Py_ssize_t at)
    cdef inline Py_ssize_t _text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef inline _add_lines(self, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef Py_ssize_t _reference(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef bytes _characters_of(self, bytes reference)
    cdef Py_ssize_t _cdata(self, bytes piece, Py_ssize_t start) except -1
    cdef Py_ssize_t _comment(self, bytes piece, Py_ssize_t start) except -1
    cdef Py_ssize_t _instruction(self, bytes piece, Py_ssize_t start) except -1
    @cython.locals(is_empty=bint, name=int, after=Py_ssize_t)
    cdef Py_ssize_t _start_tag(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(value=Buffer)
    cdef bytes _write_tag(self, Data data, Py_ssize_t start, Py_ssize_t name_end, Py_ssize_t end)
    cdef inline _begin_tag(self, bytes namespace, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef bytes _resolve_tag(self, Data data, Py_ssize_t start, Py_ssize_t name_end, Py_ssize_t end)
    cdef _apply_declarations(self, dict declared, dict values)
    cdef _count_copy(self, Py_ssize_t size)
    cdef Buffer _value(self, Data data, Py_ssize_t start, Py_ssize_t end)
    cdef _decode_value(self, Data data, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(text=bytes)
    cdef _decode_reference(self, bytes reference)
    cdef inline _close(self)

cdef Py_ssize_t _find_closing(bytes piece, bytes closing, Py_ssize_t start) except -1
cdef bytes _with_line_feeds(bytes text)
cdef bint _has_byte(Data data, Py_ssize_t start, Py_ssize_t end, int byte) noexcept
