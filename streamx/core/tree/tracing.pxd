cimport cython
from streamx.core.records cimport content, flags, kinds, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.syntax cimport forms, tags, tokens
from streamx.core.syntax.tokenizer cimport Tokenizer
from streamx.core.tree.formatting cimport FormattingList

cdef Py_ssize_t _MOST_LEFTOVERS

@cython.final
cdef class Tracer:
    cdef Arena _arena
    cdef Origins _origins
    cdef Tokenizer _token
    cdef Py_ssize_t _begin, _end, _space_begin, _space_end, _stale_marker
    cdef list _earlier_spaces
    cdef int _document, _kind, _closed, _closed_name, _closed_stray, _stray_node, _stray_table
    cdef Gap _stray, _head_end, _closed_displaced
    cdef dict _displaced
    cdef bint is_repairing, displaces_next, has_merged, _has_closed

    @cython.locals(is_cut_off=bint, gap_kind=int)
    cdef int begin_markup(self, int kind, int current) except -1
    cdef bint _is_tag_at(self, Py_ssize_t offset) except -1
    @cython.locals(kind=int)
    cdef int end_markup(self, int current, bint is_after_body) except -1
    @cython.locals(are_headings=bint)
    cdef inline bint _is_end_tag_of(self, int name) noexcept
    cdef Gap _add_gap(self, Py_ssize_t begin, Py_ssize_t end, int kind, int owner)
    @cython.locals(is_closed=bint)
    cdef int note_leftovers(self, FormattingList formatting, bint has_closed_form) except -1
    @cython.locals(has_older=bint, leftovers=list, item=int, _=int)
    cdef _record_leftovers(self, FormattingList formatting, bint has_closed_form)
    @cython.locals(is_form=bint, bits=int)
    cdef int element(self, int node, int parent, int before) except -1
    cdef int implied(self, int node, int parent, int before) except -1
    @cython.locals(late=int)
    cdef int clone(self, int node, int parent, int before, Py_ssize_t tag) except -1
    cdef inline Py_ssize_t _position(self) noexcept
    cdef inline int _add(self, int node, int parent, int before, Py_ssize_t begin, Py_ssize_t end, int bits) except -1
    cdef _displace_element(self, int node, Py_ssize_t begin, Py_ssize_t end)
    cdef _begin_stray(self, int node, int table, Py_ssize_t begin, Py_ssize_t end)
    cdef void _end_stray(self, Py_ssize_t end) noexcept
    cdef void opened(self, int node, int name) noexcept
    cdef closed(self, int node, int name, bint straddles)
    cdef inline bint _leaves_marker(self, int name) noexcept
    cdef abandon_form(self, int node)
    cdef reenter_head(self, int head)
    cdef _displace(self, int node)
    cdef remove(self, int node)
    cdef put(self, int node, int parent, int before)
    cdef hand_children(self, int block, int heir, Py_ssize_t tag)
    @cython.locals(is_unfinished=bint)
    cdef leaf(self, int node, int parent, bint is_after_body)
    cdef int text(self, int node, bint is_new, int parent, int before, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int skip_text(self, int parent) except -1
    @cython.locals(begin=Py_ssize_t)
    cdef int hold_space(self, bint is_first) except -1
    cdef int place_space(self, int node, bint is_new, int parent, int before) except -1
    @cython.locals(is_movable=bint)
    cdef _text(self, int node, bint is_new, int parent, int before, Py_ssize_t begin, Py_ssize_t end)
    cdef _add_stray_text(self, int table, Py_ssize_t begin, Py_ssize_t end)
    cdef int span(self, int node, int parent, Py_ssize_t start, Py_ssize_t end, int bits) except -1
    cdef void end_tag(self, int node, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef bint has_leftovers(self) except -1
    cdef bint is_in_markup(self) noexcept
    cdef void choose_mode(self, int mode) noexcept
    cdef crowd(self, int node, bint evicts)
    cdef void _straddle(self, int node) noexcept
    cdef inline void _extend_displaced(self) noexcept
