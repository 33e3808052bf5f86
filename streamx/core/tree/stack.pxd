cimport cython
from streamx.core.base cimport layout, memory
from streamx.core.records cimport flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags
from streamx.core.tree cimport groups, hazards, nesting
from streamx.core.tree.formatting cimport FormattingList
from streamx.core.tree.selects cimport Select
from streamx.core.tree.tracing cimport Tracer

@cython.final
cdef class Stack:
    cdef Arena _arena
    cdef Tracer _tracer
    cdef FormattingList _formatting
    cdef object _block, _name_block
    cdef layout.Entry* entries
    cdef int* named
    cdef Py_ssize_t _capacity, aged_selects
    cdef int _count, _free, top, depth, form, aged, _may_stay_open, _content_flags
    cdef dict labelled, _labels
    cdef list selects

    cdef bint is_as_new(self) noexcept
    cdef int set_up(self, Arena arena, Tracer tracer, int content_flags) except -1
    @cython.locals(same=int)
    cdef int push(self, int node, int name, int bits, str label, long long offset) except -1
    cdef inline void _inherit(self, int entry) noexcept
    cdef int pop(self) except -1
    cdef int pop_through(self, int entry) except -1
    cdef int remove(self, int entry) except -1
    cdef int take_out(self, int entry) except -1
    cdef inline void _unlink(self, int entry) noexcept
    cdef void close(self, int node) noexcept
    cdef int _forget_label(self, int entry, int lower, int higher) except -1
    cdef _after_closing(self, int entry)
    cdef Select innermost_select(self)
    cdef void move_above(self, int entry, int block) noexcept
    cdef bint reinherit(self, int entry) noexcept
    cdef void refresh(self, int entry) noexcept
    cdef bint lacks_end_tags(self) noexcept
    cdef int current_name(self) noexcept
    cdef bint current_is(self, int group) noexcept
    cdef int order_of(self, int name) noexcept
    cdef int higher(self, int entry, int other) noexcept
    cdef bint entry_in_scope(self, int entry) noexcept
    cdef bint in_scope(self, int name) noexcept
    cdef bint in_button_scope(self, int name) noexcept
    cdef bint in_list_item_scope(self, int name) noexcept
    cdef bint entry_in_table_scope(self, int entry) noexcept
    cdef bint in_table_scope(self, int name) noexcept
    cdef int pop_implied(self, int spared) except -1
