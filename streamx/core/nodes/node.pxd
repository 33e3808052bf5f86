cimport cython
from streamx.core.base cimport buffer, lock, memory
from streamx.core.layout cimport display
from streamx.core.nodes cimport access, splice
from streamx.core.nodes.record_builders cimport ObjectBuilder
from streamx.core.nodes.searchable cimport Searchable
from streamx.core.records cimport attribute_edits, content, flags, kinds, late_tags, lineage, namespaces, packing, transfer, writing
from streamx.core.records.arena cimport DocumentInfo, Arena, View

cdef class Node(Searchable):
    cdef _view_of(self, Arena arena, int node)
    cdef _element(self, int node)
    cdef int _hold_place(self, tuple nodes, bint after) except -1
    cdef _begin_edit(self)
    cdef _create(self, int kind, object data)

cdef class ParentNode(Node):
    cdef _replace_children(self, list items)
    cdef _check_insertion(self, object items)
    @cython.locals(child=View, host=Arena)
    cdef _join_arena_of(self, object items)

@cython.final
cdef class Document(ParentNode):
    cdef DocumentInfo _info(self)

@cython.final
cdef class Element(ParentNode):
    cdef dict _cache

    cdef bint _edit_in_span(self, bytes name, bytes value) except -1
    cdef int _begin_attribute_edit(self) except -1
    cdef str _attribute(self, object name)
    cpdef dict _attributes(self)
    cpdef _set_attributes(self, dict values)

cdef class CharacterData(Node):
    cdef str _read_data(self)
    cdef _write_data(self, object data)

@cython.final
cdef class Text(CharacterData):
    pass

@cython.final
cdef class Comment(CharacterData):
    pass

@cython.final
cdef class CData(CharacterData):
    pass

cdef class ProcessingInstruction(CharacterData):
    cdef str _read_data(self)
    cdef _write_data(self, object data)

@cython.final
cdef class Doctype(Node):
    cdef list _parts(self)
    cdef _write(self, object name, object public_id, object system_id)

@cython.locals(view=View, element=Element)
cpdef View view_of(Arena arena, int node)
@cython.locals(element=Element)
cdef int forget_attributes(Arena arena, int node) except -1
@cython.locals(element=Element)
cdef _keep_prefixes(object items, Arena destination)
cdef list _listed(object nodes)
@cython.locals(element=Element, is_other=bint)
cdef hand_down_prefixes(Arena arena, int node, list items)
@cython.locals(is_tight=bint)
cdef str _stripped(str text)
