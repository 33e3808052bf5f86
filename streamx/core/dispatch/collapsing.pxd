cimport cython
from streamx.core.base cimport buffer
from streamx.core.base.buffer cimport Buffer
from streamx.core.layout cimport boxes, display
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, tags, text

@cython.final
cdef class Collapser:
    cdef Arena _arena
    cdef Buffer _out
    cdef bint _joins_texts, _is_after_space, _is_off
    cdef int _preformatted

    cdef int enter(self, int node) except -1
    cdef int leave(self, int node) except -1
    cdef int end_run(self) except -1
    @cython.locals(
        size=Py_ssize_t, at=Py_ssize_t, byte=int, is_changed=bint, is_space=bint, is_after_space=bint
    )
    cdef bint collapse(self, int node) except -1

cdef bint _keeps_space(int tag) except -1
@cython.locals(is_foreign=bint)
cdef bint _is_preformatted(Arena arena, int node) except -1
