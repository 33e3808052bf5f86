cimport cython
from streamx.core.dispatch.lossless.splicing cimport Splice
from streamx.core.records cimport origin_bits
from streamx.core.records.origins cimport Gap, Origins

cdef Py_ssize_t _LONGEST_REFERENCE

@cython.final
@cython.freelist(64)
cdef class Piece:
    cdef Py_ssize_t begin, end
    cdef bytes markup
    cdef bint allows_references, is_node, opens_pre

    cdef int write_to(self, Splice splice) except -1

@cython.final
cdef class Patch:
    cdef Origins _origins
    cdef readonly Py_ssize_t begin
    cdef Py_ssize_t end
    cdef bytes _before
    cdef list pieces
    cdef bint is_for_tag

    cdef int set_up(self, Origins origins, Py_ssize_t begin) except -1
    cdef int copy(self, Py_ssize_t begin, Py_ssize_t end) except -1
    @cython.locals(last=Piece)
    cdef int _add_copy(self, Py_ssize_t begin, Py_ssize_t end) except -1
    @cython.locals(is_apart=bint)
    cdef int copy_gap(self, Gap gap) except -1
    cdef int copy_node(self, Py_ssize_t begin, Py_ssize_t end) except -1
    @cython.locals(piece=Piece)
    cdef mark_as_node(self, Py_ssize_t first)
    cdef int write(self, bytes markup, bint allows_references) except -1
    cdef write_markup(self, bytes markup)
    cdef write_tag(self, bytes tag)
    cdef end_start_tag(self, bint opens_pre)
    cdef write_text(self, bytes markup, bint drops_newline)
    @cython.locals(piece=Piece)
    cdef write_to(self, Splice splice)
    @cython.locals(piece=Piece)
    cdef Piece _add(self, Py_ssize_t begin, Py_ssize_t end, bytes markup)
    cdef inline Piece _last(self)
    cdef Py_ssize_t copied_to(self) except -2
    cdef bint ends_in_new_pre(self) except -1
    cdef Patch successor(self, Py_ssize_t begin)
    cdef bytes _source_before(self, Py_ssize_t end, Py_ssize_t floor)
    cdef escape_open_tag(self)
    @cython.locals(piece=Piece, tail=bytes, at=Py_ssize_t)
    cdef bytes tail(self)
    cdef int join_text(self, int first, bint drops_newline) except -1
    cdef bint could_be_joined(self) except -1
    @cython.locals(follows_source=bint)
    cdef bint _would_join(self, int first) except -1
    @cython.locals(is_needed=bint)
    cdef separate_text(self, int first, bint follows_stray, bint is_stray)
    cdef _drop_last_byte(self)

@cython.locals(patch=Patch)
cdef Patch new_patch(Origins origins, Py_ssize_t begin)
@cython.locals(patch=Patch, begin=Py_ssize_t)
cdef list in_order(list patches)
