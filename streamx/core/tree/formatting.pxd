cimport cython
from streamx.core.base cimport layout, memory
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef int _ARK

@cython.final
cdef class FormattingList:
    cdef Arena _arena
    cdef object _block, _name_block
    cdef layout.Format* items
    cdef int* _last_named
    cdef Py_ssize_t _capacity
    cdef int _count, _free, last, level
    cdef dict _alike

    cdef bint is_as_new(self) noexcept
    cdef int set_up(self, Arena arena) except -1
    cdef int push_marker(self) except -1
    cdef pop_marker(self)
    cdef int push(self, int node, int name, int entry) except -1
    cdef int _push(self, int token, int name, int entry) except -1
    cdef void _link_after(self, int item, int previous) noexcept
    cdef void _unlink(self, int item) noexcept
    cdef void move_after(self, int item, int previous) noexcept
    cdef int remove(self, int item) except -1
    cdef int find(self, int name) noexcept
    cdef bint is_crowded(self, int item) noexcept
    @cython.locals(alike=list)
    cdef int crowded_out(self, int newest) except -1
    cdef bint _awaits_index(self, int item) noexcept
    cdef object _looks_of(self, int item)
    cdef int first_to_reopen(self) noexcept
