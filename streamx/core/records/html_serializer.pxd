cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.records cimport content, flags, kinds, serializer
from streamx.core.records.round_trip cimport RoundTripCheck
from streamx.core.records.serializer cimport Serializer
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, forms, rawtext, tags, tokens
from streamx.core.syntax.rawtext cimport RawScanner

cdef int _MOST_COPIED_ATTRIBUTES
cdef list _NAMES
cdef bytes _NAME_SLOTS, _CONTENT_STATES, _IS_VOID

cdef class HtmlSerializer(Serializer):
    cdef RoundTripCheck _round_trip
    cdef RawScanner _raw_scanner
    cdef int _depth, _raw
    cdef Py_ssize_t _raw_start
    cdef bint _is_raw_edited
    cdef bint _drops_newline
    cdef object _hash_block
    cdef int* _name_hashes

    @cython.locals(is_raw=bint)
    cdef bint can_stream(self, int node) noexcept
    cdef write_bytes(self, bytes data)
    cdef _start_at(self, int root, bint with_root)
    @cython.final
    cdef inline _enter(self, int node)
    cdef write_start_tag(self, int node)
    cdef write_end_tag(self, int node)
    @cython.final
    cdef inline _write_name(self, int node)
    @cython.final
    @cython.locals(data=Data, count=int)
    cdef inline bint _copy_attributes(self, int node) except -1
    @cython.final
    @cython.locals(byte=cython.uchar, mixed=int, is_parsed=bint, encoded=bytes)
    cdef inline bint _copy_name(self, int node, Data data, int count) except -1
    cdef _compose_attributes(self, int node)
    @cython.final
    @cython.locals(in_attribute=bint, is_crlf=bint)
    cdef inline _copy_text(self, int node, Data data, Py_ssize_t start, Py_ssize_t end, int form)
    @cython.locals(escape=bytes, in_attribute=bint)
    cdef _escape(self, int node, Data data, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(data=Data, is_literal=bint)
    cdef _write_text(self, int node)
    cdef _check_written_text(self, int node, bint is_literal)
    cdef _write_other_leaf(self, int node)
    cdef _check_comment(self, int node, str data)
    cdef _check_verbatim(self, int node, str data)
    cdef _check_stays_inside(self, int node, str data)
    cdef _check_markup_in_raw(self, int node)
    @cython.locals(was_cut_short=bint)
    cdef _check_raw_content(self, int node, Py_ssize_t start, Py_ssize_t end)
    cdef _misplaced(self, int node)

cdef int _content_state(Arena arena, int node) noexcept
@cython.locals(is_kept=bint)
cdef Py_ssize_t _skip_escaped(
    Data data, Py_ssize_t at, Py_ssize_t end, int form, bint in_attribute
) noexcept
@cython.locals(seen=cython.ulonglong, bit=cython.ulonglong)
cdef Py_ssize_t _end_if_as_written(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef bint _is_escape(Data data, Py_ssize_t at, Py_ssize_t end, bint in_attribute) noexcept
