cimport cython
from streamx.base cimport memory
from streamx.store cimport content, flags
from streamx.store.store cimport Store
from streamx.syntax cimport rawtext, tags, tokens

cdef int _UNSURE, _MISTAKES_TEXT

@cython.final
cdef class Rereading:
    cdef Py_ssize_t depth, _capacity
    cdef object _block
    cdef int* _states

    @cython.locals(namespace=int, name=int, around=int, inside=int, is_literal=bint)
    cdef int enter(self, Store store, int node, bint is_top) except -1
    cdef int _state(self) noexcept
    cdef bint is_unsure(self) noexcept
    cdef bint mistakes_text(self) noexcept
