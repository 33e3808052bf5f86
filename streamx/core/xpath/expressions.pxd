cimport cython
from streamx.core.records.arena cimport Arena
from streamx.core.xpath cimport codes, scalars
from streamx.core.xpath.data_model cimport Item, Tree
from streamx.core.xpath.node_sets cimport NodeStack

@cython.final
cdef class Context:
    cdef Tree tree
    cdef NodeStack stack
    cdef Py_ssize_t position, size
    cdef long long searched
    cdef dict variables, _memos

    cdef int set_up(self, Arena arena, int origin, object expression) except -1
    cdef dict memo_of(self, object owner)

cdef class Expression:
    cdef readonly int kind, reads, height

    cdef int push(self, Context context, Item item) except -1
    cdef bint boolean(self, Context context, Item item) except -1
    cdef double number(self, Context context, Item item) except? -1
    cdef str string(self, Context context, Item item)
    @cython.final
    cdef Py_ssize_t count(self, Context context, Item item) except -1
    @cython.final
    cdef list strings(self, Context context, Item item)
    cdef set distinct_strings(self, Context context, Item item)

cdef class StringLiteral(Expression):
    cdef readonly str value

    cdef str string(self, Context context, Item item)

cdef class NumberLiteral(Expression):
    cdef readonly double value

    cdef double number(self, Context context, Item item) except? -1

cdef class ContextItem(Expression):
    cdef int push(self, Context context, Item item) except -1

cdef class Root(Expression):
    cdef int push(self, Context context, Item item) except -1

cdef class Variable(Expression):
    cdef str _name

    cdef int push(self, Context context, Item item) except -1
    cdef bint boolean(self, Context context, Item item) except -1
    cdef double number(self, Context context, Item item) except? -1
    cdef str string(self, Context context, Item item)

cdef class Invariant(Expression):
    cdef Expression _inner

    cdef int push(self, Context context, Item item) except -1
    cdef bint boolean(self, Context context, Item item) except -1
    cdef double number(self, Context context, Item item) except? -1
    cdef str string(self, Context context, Item item)
    cdef set distinct_strings(self, Context context, Item item)
