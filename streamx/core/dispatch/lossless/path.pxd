cimport cython
from streamx.core.dispatch.lossless cimport unfolding
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.records cimport content, flags, kinds, origin_bits, serializer, writing
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.records.serializer cimport Serializer
from streamx.core.syntax cimport forms, tags

@cython.final
cdef class Level:
    cdef int node, id, expected
    cdef bint has_own_tags, is_in_place, is_plain

@cython.final
cdef class Path:
    cdef Arena _arena
    cdef Origins _origins
    cdef Serializer _serializer
    cdef int _document, _entered, depth, moved_depth
    cdef bint has_made_non_ascii, has_reached_root
    cdef Level top
    cdef list _levels
    cdef dict _left_open

    @cython.locals(has_origin=bint)
    cdef inline int id_of(self, int node) noexcept
    cdef inline int bits_of(self, int node) noexcept
    @cython.locals(repairs=int)
    cdef inline bint is_repaired(self, int node) noexcept
    cdef inline bint is_moved(self, int node) noexcept
    cdef bint is_in_order(self, int node) noexcept
    cdef inline bint is_unedited(self, int node) noexcept
    cdef inline bint is_child_as_parsed(self, int node) noexcept
    @cython.locals(is_root=bint, is_movable=bint)
    cdef bint keeps_meaning(self, int node) except -1
    cdef bint _has_replaced_nul(self, int text) except -1
    cdef bint is_open(self, int origin) except -1
    cdef int innermost(self, int name) except -1
    cdef bint takes_root_tags(self) except -1
    cdef bint has_straddler(self, Py_ssize_t offset) except -1
    cdef bint is_as_parsed(self, int root) except -1
    cdef bint has_content_as_parsed(self, int root) except -1
    cdef bint has_parsed_shape(self, int root) except -1
    cdef bint _has_source_nodes(self, int root, int unwanted_flags) except -1
    cdef bint can_stream(self, int node) noexcept
    cdef bint has_no_end(self, int node, bint has_own_tags) noexcept
    @cython.locals(is_pre=bint)
    cdef bint is_in_pre(self) noexcept
    @cython.locals(is_after_tag=bint)
    cdef bint drops_newline(self, Patch patch) except -1
    cdef bytes probe_for(self, int node)
    @cython.locals(is_in_place=bint, is_special=bint, is_plain=bint)
    cdef int push(self, int node, bint has_own_tags) except -1
    cdef int pop(self) except -1
    cdef inline Level at(self, int depth)
    cdef bytes name_at(self, int depth)
    cdef leave_open(self)
    cdef hand_over(self, int block, int heir)
    cdef reopen(self, int node)
    cdef _enter_all(self)
    cdef bytes start_tag_of_top(self)
    cdef bytes markup_of(self, int node)
    cdef bytes start_tag_of(self, int node)
    @cython.locals(gap=Gap)
    cdef list without_orphans(self, list gaps)
    cdef bytes noted(self, bytes markup)
    cdef inline bint is_in_foreign_element(self) noexcept
    cdef bint _may_be_plaintext(self, int node) noexcept
