cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport buffer, memory
from streamx.core.records cimport content, flags, kinds, late_tags, lineage
from streamx.core.records.arena cimport Arena
from streamx.core.selectors.simple cimport TagReader
from streamx.core.xpath cimport codes

ctypedef uint64_t Item

cdef Item item_of(Item node) noexcept
cdef int node_of(Item item) noexcept
cdef Py_ssize_t part_of(Item item) noexcept
cdef bint is_text(Arena arena, int node) noexcept
cdef bint starts_text(Arena arena, int node) noexcept
cdef Item item_for(Arena arena, int node) noexcept
cdef int _record_before(Arena arena, int node) noexcept
cdef int kept_top(Arena arena, int node) noexcept

@cython.final
cdef class TextIndex:
    cdef tuple _blocks
    cdef uint64_t* _starts
    cdef uint64_t* _ends
    cdef str _text

    cdef int fill(self, Arena arena, int top) except -1
    cdef str text_of(self, int node)

@cython.final
cdef class Tree:
    cdef Arena arena
    cdef int origin, top, _record, _root_element, _last_left, _last_after
    cdef object expression
    cdef TagReader tag
    cdef TextIndex _text_index
    cdef long long _text_steps

    cdef int set_up(self, Arena arena, int origin, object expression) except -1
    cdef int confine(self) except -1
    cdef Item root(self) except? 1
    cdef int parent(self, int node) except -1
    cdef int first_child(self, int node) except -1
    cdef int next_sibling(self, int node) except -1
    cdef int previous_sibling(self, int node) except -1
    cdef int after(self, int node) except -1
    cdef int before(self, int node) except -1
    cdef int _parent_in_record(self, int node) noexcept
    cdef bint _shows_siblings(self, int node) except -1
    cdef _not_kept(self, str what, int node)
    cdef int complete_attributes(self, int node, str name) except -1
    cdef Item scanned_attribute(self, int node) noexcept
    cdef str scanned_value(self, int node)
    cdef int _scan(self, Item item) except -1
    cdef list namespaces_of(self, int node)
    cdef str string_value(self, Item item)
    cdef str _run_of_text(self, int node)
    cdef str _text_inside(self, int root)
    cdef str name(self, Item item)
    cdef str local_name(self, Item item)
    cdef str namespace_uri(self, Item item)
