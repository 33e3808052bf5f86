cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.nodes cimport access, xml_markup
from streamx.core.records cimport content, flags, kinds, namespaces, transfer
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport DocumentInfo, Arena, View
from streamx.core.syntax cimport forms, tags
from streamx.core.tree.builder cimport TreeBuilder

cdef Py_ssize_t _ORPHANS_ALLOWED

@cython.locals(view=View)
cdef bint is_item(object item) except -1
@cython.locals(view=View)
cdef check_items(Arena arena, int parent, object items)
cdef bint _contains(Arena arena, int root, int node) noexcept
cdef int hold_place(Arena arena, int parent, int before) except -1
cdef fill_place(Arena arena, int marker, object items, bint copy_placed)
@cython.locals(is_placed=bint, is_older=bint)
cdef _put_view(Arena arena, int marker, View view, bint copy_placed)
cdef bint _is_xml(Arena arena, int parent) noexcept
cdef _put_copies_of_children(Arena arena, int marker, Arena source, int holder)
@cython.locals(is_whole=bint, builder=TreeBuilder)
cdef _put_markup(Arena arena, int marker, object markup)
cdef str _context_in(Arena arena, int parent)
cdef int new_document(Arena arena) except -1
cdef int new_element(Arena arena, object name, dict values, object namespace) except -1
cdef int new_leaf(Arena arena, int kind, object text) except -1
cdef tidy(Arena arena)
cdef bint _is_implied(Arena source, int node, str markup) except -1
cdef _drop_implied_sections(Arena source, int holder, str markup)
