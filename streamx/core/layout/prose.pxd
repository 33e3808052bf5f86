cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport boxes, display
from streamx.core.records cimport consumer, content, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.records.consumer cimport Consumer
from streamx.core.syntax cimport tags

cdef int _NOTHING, _DIGITS, _WORDS

cdef class TextWalk(Consumer):
    cdef Arena _arena
    cdef Buffer _out, _open_edges
    cdef list _texts
    cdef int _root, _edge, _line_end
    cdef Py_ssize_t _words_end
    cdef bint _is_deep, _is_number, skips_hidden, as_html
    cdef object skipped_names

    @cython.final
    cdef int set_up(self, Arena arena, int root, bint is_deep) except -1
    @cython.final
    cdef list texts(self)
    @cython.final
    cdef str joined(self, int line_end)
    @cython.final
    cdef str figures(self)
    @cython.locals(edge=int)
    cdef bint _open(self, Arena arena, int element) except -1
    cdef int _close(self) except -1
    cdef int _leaf(self, Arena arena, int node) except -1
    @cython.locals(weakest=int)
    @cython.final
    cdef inline int _append(self, Arena arena, int node) except -1
    @cython.locals(data=Data, may_fuse=bint, separates_digits=bint)
    @cython.final
    cdef bint _separate(self, Py_ssize_t start) except -1

@cython.locals(made=TextWalk)
cdef TextWalk walk(Arena arena, int root, bint is_deep)
cdef bint is_text(Arena arena, int node) noexcept
@cython.locals(node=int)
cdef int only_text(Arena arena, int root, bint is_deep) except -1
@cython.locals(character=Py_UCS4, follows_space=bint, is_space=bint, data=Data)
cdef str collapsed(str text)
@cython.locals(found=int, previous=int, at=Py_ssize_t)
cdef bint _has_loose_space(Data data, Py_ssize_t size) noexcept
@cython.locals(out=Buffer, end=Py_ssize_t, at=Py_ssize_t, follows_space=bint, is_space=bint)
cdef str _collapsed_ascii(Data data, Py_ssize_t size)
cdef Py_ssize_t _trimmed_start(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef Py_ssize_t _trimmed_end(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(last=str, first=str)
cdef bint are_digits(Data before, Py_ssize_t left, Data after, Py_ssize_t right, Py_ssize_t end) except -1
