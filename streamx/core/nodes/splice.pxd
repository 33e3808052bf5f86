cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.nodes cimport access, xml_markup
from streamx.core.records cimport content, flags, kinds, namespaces, transfer
from streamx.core.records.follower cimport Follower
from streamx.core.records.store cimport DocumentInfo, Store, View
from streamx.core.syntax cimport forms, tags
from streamx.core.tree.builder cimport TreeBuilder

cdef Py_ssize_t _ORPHANS_ALLOWED

@cython.locals(view=View)
cdef bint is_item(object item) except -1
@cython.locals(view=View)
cdef check_items(Store store, int parent, object items)
cdef bint _contains(Store store, int root, int node) noexcept
cdef int hold_place(Store store, int parent, int before) except -1
cdef fill_place(Store store, int marker, object items, bint copy_placed)
@cython.locals(is_placed=bint, is_older=bint)
cdef _put_view(Store store, int marker, View view, bint copy_placed)
cdef bint _is_xml(Store store, int parent) noexcept
cdef _put_copies_of_children(Store store, int marker, Store source, int holder)
@cython.locals(is_whole=bint, builder=TreeBuilder)
cdef _put_markup(Store store, int marker, object markup)
cdef str _context_in(Store store, int parent)
cdef int new_document(Store store) except -1
cdef int new_element(Store store, object name, dict values, object namespace) except -1
cdef int new_leaf(Store store, int kind, object text) except -1
cdef tidy(Store store)
cdef bint _is_implied(Store source, int node, str markup) except -1
cdef _drop_implied_sections(Store source, int holder, str markup)
