cimport cython
from streamx.content cimport element_kinds, sentences, trimming
from streamx.content.branches cimport Branch
from streamx.content.line_reader cimport Line, LineReader
from streamx.content.locating cimport Ranking
from streamx.content.page_index cimport PageIndex
from streamx.core.base cimport lock
from streamx.core.layout cimport boxes, display
from streamx.core.syntax cimport tags

cdef int _SHORTEST_LEAD, _LONGEST_LEAD, _MOST_LEAD_TEXTS, _MOST_LEAD_BLOCKS, _MOST_STEPS
cdef int _COMPARED_LETTERS

@cython.final
cdef class MainText:
    cdef Ranking _ranking
    cdef object _titles
    cdef list _descriptions
    cdef readonly PageIndex index
    cdef readonly set skipped
    cdef readonly list roots, lines

    @cython.locals(line=Line)
    cdef list _read(self, Branch root)
    @cython.locals(position=int, end=int, tries=int, lines=list)
    cdef list _lead_before(self, Line first)
    cdef Branch _lead_block_at(self, int position)
    @cython.locals(description=str, is_named=bint, is_paragraph=bint)
    cdef bint _is_lead(self, Line line, Branch block) except -1
    @cython.locals(line=Line)
    cdef bint _is_repeated(self, Line lead, list found) except -1
