cimport cython
from streamx.core.base cimport buffer, memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport boxes, characters, display, flow, marks
from streamx.core.layout.containers cimport Containers
from streamx.core.layout.destinations cimport Destinations
from streamx.core.layout.fences cimport Fence
from streamx.core.layout.flow cimport Flow
from streamx.core.layout.inlines cimport Inlines
from streamx.core.layout.pipe_table cimport PipeTable
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef Py_ssize_t _CONTEXT

cdef class Markdown(Flow):
    cdef bint _has_links, _has_images
    cdef Buffer _out, _url
    cdef Py_ssize_t _taken
    cdef Containers _containers
    cdef Inlines _inlines
    cdef Fence _fence
    cdef PipeTable _table
    cdef Destinations _destinations
    cdef int _list, _last_list

    @cython.locals(out=Buffer, end=Py_ssize_t, dropped=Py_ssize_t)
    cdef object _take(self, bint is_last)
    @cython.locals(is_plain=bint)
    cdef bint _ignores(self, Arena arena, int element) except -1
    cdef int _add_text(self, Arena arena, int node, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.final
    cdef int _check_table(self) except -1
    cdef int _enter(self, Arena arena, int element, int tag, int box) except -1
    cdef int _leave(self, int box) except -1
    @cython.final
    cdef int _enter_in_code(self, Arena arena, int element, int box) except -1
    @cython.locals(saved=int)
    @cython.final
    cdef int _enter_inline(self, Arena arena, int element, int box) except -1
    @cython.final
    cdef int _leave_inline(self, int box, int saved) except -1
    @cython.final
    cdef int _start_link(self, Arena arena, int element) except -1
    @cython.locals(description=str)
    @cython.final
    cdef int _add_image(self, Arena arena, int image) except -1
    @cython.final
    cdef int _pass_block_edge(self, int box) except -1
    @cython.locals(fits_cell=bint)
    @cython.final
    cdef int _enter_block(self, Arena arena, int element, int tag, int box) except -1
    @cython.final
    cdef int _enter_table_part(self, Arena arena, int element, int tag, int box) except -1
    @cython.locals(saved=int, number=int)
    @cython.final
    cdef int _enter_structure(self, Arena arena, int element, int tag, int box) except -1
    @cython.final
    cdef int _leave_block(self, int box, int saved) except -1
