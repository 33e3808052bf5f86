cimport cython
from streamx.core.base cimport memory
from streamx.core.dispatch.lossless cimport patches, tag_edits
from streamx.core.dispatch.lossless.editor cimport Editor
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.splicing cimport Splice
from streamx.core.records cimport content, flags, kinds, namespaces, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.syntax cimport attributes, forms

cdef class XmlEditor(Editor):
    cdef Patch _out
    cdef Py_ssize_t _position, _expansion_end
    cdef bint _has_doctype, _has_lost_doctype, _has_element, _is_expansion_intact
    cdef list _end_tags, _expansion

    cdef bint can_start(self, int node, bint reads_text) except -1
    cdef int _start_whole(self, int node, bint is_untouched) except -1
    @cython.locals(has_source=bint, is_in_place=bint)
    cdef int start(self, int node) except -1
    @cython.locals(begin=Py_ssize_t, end=Py_ssize_t, is_renamed=bint)
    cdef _start_changed(self, int node, bint has_source)
    cdef int end(self, int node) except -1
    @cython.locals(is_misplaced=bint)
    cdef int _leaf(self, int node) except -1
    @cython.final
    cdef int _copy_node(self, int node, Py_ssize_t end) except -1
    cdef int _join_text(self, int first) except -1
    @cython.final
    cdef int _move_to(self, int previous, Py_ssize_t begin, Py_ssize_t end) except -1
    @cython.locals(gap=Gap)
    cdef _copy_gaps(self, Py_ssize_t end, bint only_adjacent)
    cdef _write_new(self, bytes markup, bint is_text)
    cdef _write_markup(self, bytes markup, bint is_text)
    @cython.locals(is_next=bint)
    cdef _add_to_expansion(self, int node)
    cdef _end_expansion(self, bint is_complete)
    cdef flush(self)
    cdef forget_written(self)
    cdef skip_to(self, Py_ssize_t offset)
    cdef Py_ssize_t position(self) except -1
    cdef finish(self)
