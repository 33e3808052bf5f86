cimport cython
from streamx.core.base cimport lock, memory
from streamx.core.layout cimport boxes, display, flow, prose
from streamx.core.layout.int_stack cimport IntStack
from streamx.core.layout.prose cimport TextWalk
from streamx.core.nodes cimport access
from streamx.core.nodes.node cimport Element, Node
from streamx.core.records cimport content, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags
from streamx.tables.compact_row cimport CompactRow
from streamx.tables.grid cimport Grid
from streamx.tables.headers cimport Headers

cdef object _NOT_CELL_TEXT
cdef Py_ssize_t _BATCH

@cython.final
cdef class TableReader:
    cdef object _number, _group
    cdef str _caption, _group_name
    cdef bint _skips_hidden, _reads_links, _is_group_new, _has_markup
    cdef TextWalk _text_walk
    cdef list _batch
    cdef Headers _headers
    cdef IntStack _cells, _spans
    cdef Grid _grid, _link_grid

    @cython.locals(node=int)
    cdef int _read_rows(self, Arena arena, int parent, object take, bint has_groups) except -1
    cdef int _read_group(self, Arena arena, int group, object take) except -1
    cdef int _start_group(self, str name) except -1
    @cython.locals(own=list, texts=list, urls=list, row=CompactRow)
    cdef CompactRow _read_row(self, Arena arena, int element)
    cdef list _read_cells(self, Arena arena, int row)
    cdef inline int _note_span(self, int span) except -1
    @cython.locals(at=Py_ssize_t, is_in_doubt=bint)
    cdef bint _is_header(self, Arena arena, list own, list texts) except -1
    cdef inline bint _is_hidden(self, Arena arena, int element) except -1
    @cython.locals(only=int, text=str)
    cdef str _text_of(self, Arena arena, int cell)
    @cython.locals(is_in_link=bint)
    cdef inline int _only_text(self, Arena arena, int cell) except -1
    @cython.locals(walk=TextWalk)
    cdef TextWalk _walk(self, Arena arena, int cell)
    @cython.locals(at=Py_ssize_t)
    cdef object _split_numbers(self, Arena arena, list own, list texts)
    cdef bint _has_split_digits(self, Arena arena, int cell, str text) except -1
    @cython.locals(at=Py_ssize_t)
    cdef list _urls(self, Arena arena)
    @cython.locals(is_element=bint, href=str, fragment=str)
    cdef str _first_href(self, Arena arena, int cell)

cpdef read_table(TableReader reader, Node table, object take)
@cython.locals(arena=Arena, node=int, tag=int, is_part=bint)
cpdef bint is_left_out(Node table, Node shown, bint include_hidden) except -1
cdef Element _checked(object element)
cdef int _tag_of(Arena arena, int node) except -1
@cython.locals(character=Py_UCS4, is_digit=bint, follows_digit=bint, follows_gap=bint)
cdef bint _has_spaced_digits(str text) except -1
