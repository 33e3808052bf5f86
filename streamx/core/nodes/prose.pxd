cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.nodes cimport display, roles
from streamx.core.records cimport content, kinds
from streamx.core.records.arena cimport Arena

@cython.final
cdef class TextWalk:
    cdef Arena _arena
    cdef int _root, _node, _gap
    cdef bint _is_deep, skips_hidden, as_html
    cdef object skipped_names

    cdef int set_up(self, Arena arena, int root, bint is_deep) except -1
    cdef list texts(self)
    cdef str joined(self, int line_end)
    cdef str figures(self)
    @cython.locals(out=Buffer, weakest=int, has_gap=bint, words_end=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t)
    cdef str _join(self, int line_end, bint is_number)
    @cython.locals(right=Py_ssize_t, may_fuse=bint)
    cdef bint _separate(self, Buffer out, Py_ssize_t left, Py_ssize_t start, int line_end, bint is_number) except -1
    @cython.locals(node=int, enters=bint)
    cdef bint _advance(self) except -1
    cdef inline bint _open(self, int element) except -1
    @cython.locals(role=int)
    cdef inline int _pass_edge(self, int element) except -1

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
@cython.locals(before=str, after=str)
cdef bint _are_digits(Buffer out, Py_ssize_t left, Py_ssize_t right) except -1
