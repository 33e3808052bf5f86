cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport flags
from streamx.core.syntax cimport tags
from streamx.core.syntax.skimming cimport PageTags, Strays
from streamx.core.tree cimport modes, waiting
from streamx.core.tree.state cimport TreeState

cdef long long WORTHWHILE, _MARGIN

@cython.final
cdef class WindowSkim:
    cdef TreeState _tree
    cdef Strays _strays
    cdef PageTags _page_tags
    cdef long long _opened_at, position

    cdef set_up(self, TreeState tree, long long opened_at)
    @cython.locals(chunk=bytes)
    cdef bint needs_more(self) except -1

@cython.locals(skim=WindowSkim, is_awaited=bint)
cdef WindowSkim skim_for(TreeState tree)
