cimport cython
from streamx.content cimport classifying, element_kinds, page_index
from streamx.content.branches cimport Branch
from streamx.content.classifying cimport Classifier
from streamx.content.locating cimport Ranking
from streamx.content.page_index cimport PageIndex
from streamx.core.layout cimport boxes, display
from streamx.core.layout.line_layout cimport LineLayout
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef double _MAIN_SHARE
cdef int _LONGEST_NAME

@cython.final
cdef class Block:
    cdef PageIndex index
    cdef readonly int node, tag_id, holder_node, kind
    cdef readonly bint is_heading, is_in_flow, is_in_list, is_ingredient, is_verbatim, keeps_space

@cython.final
cdef class Line:
    cdef readonly str text
    cdef readonly Py_ssize_t size, linked
    cdef readonly Block block
    cdef readonly int start, end

cdef class LineReader(LineLayout):
    cdef Ranking _ranking
    cdef Branch _branch
    cdef PageIndex _index
    cdef Classifier _classifier
    cdef double _main_size
    cdef set _skipped, _flow, _chosen
    cdef dict _blocks

    @cython.locals(node=int)
    cdef int _choose(self, Branch holder) except -1
    @cython.locals(line=Line, text=str, link_text=str, first=int, last=int)
    cdef list read(self)
    @cython.locals(kind=int, box=int)
    cdef bint _open(self, Arena arena, int element) except -1
    @cython.locals(kind=int, is_clutter=bint)
    cdef int _kind_of(self, Arena arena, int element, int tag) except -1
    cdef bint _follows_text(self, int element) except -1
    @cython.locals(outer=Block, texts=int)
    cdef bint _is_in_text(self, Arena arena, int element, int tag) except -1
    @cython.locals(outer=Block, is_part=bint)
    cdef int _nest_block(self, int element, int tag, int box, int kind) except -1
    @cython.locals(block=Block)
    cdef Block _add_block(self, int node, int tag, int holder)
