cimport cython
from streamx.base cimport buffer
from streamx.nodes cimport node as nodes
from streamx.rules.reading cimport Reading
from streamx.selectors.model cimport Test
from streamx.store cimport content, flags, kinds, writing
from streamx.store.store cimport Store
from streamx.syntax cimport tags

cdef object _MISSING

cdef class Value:
    cdef read(self, Reading reading, Store store, int node)
    cdef Py_ssize_t line(self, Reading reading, Store store, int node) except -1
    @cython.locals(part=Value)
    cpdef bint is_final(self, Reading reading) except -1

cdef class Text(Value):
    cdef bint _is_raw, _has_source

    @cython.locals(text=str)
    cdef read(self, Reading reading, Store store, int node)
    @cython.locals(node=int, only=int)
    cdef str _joined(self, Store store, int root)

cdef class TextNodes(Value):
    cdef bint _is_raw, _is_deep, _is_list

    @cython.locals(at=int)
    cdef read(self, Reading reading, Store store, int node)
    cdef str _shaped(self, str text)

cdef class Figures(Value):
    cdef bint _is_deep

    @cython.locals(at=int, last=int, is_parted=bint, text=str, texts=list)
    cdef read(self, Reading reading, Store store, int node)

cdef class Attribute(Value):
    cdef Test _test

    cdef read(self, Reading reading, Store store, int node)

cdef class Html(Value):
    cdef bint _is_outer

    cdef read(self, Reading reading, Store store, int node)

cdef class Constant(Value):
    cdef object _value

    cdef read(self, Reading reading, Store store, int node)

cdef class OfElement(Value):
    cdef object _function
    cdef bint _reads_content

    cdef read(self, Reading reading, Store store, int node)

cdef bint _is_text(Store store, int node) noexcept
@cython.locals(name=int, is_inert=bint)
cdef int _next_shown(Store store, int node, int root) noexcept
@cython.locals(character=Py_UCS4, follows_space=bint, is_space=bint)
cdef str _collapsed(str text)
