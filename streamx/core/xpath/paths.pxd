cimport cython
from streamx.core.xpath cimport axes, codes, data_model
from streamx.core.xpath.axes cimport Step
from streamx.core.xpath.data_model cimport Item
from streamx.core.xpath.expressions cimport Context, Expression
from streamx.core.xpath.node_tests cimport NodeTest

cdef class Path(Expression):
    cdef Expression _start
    cdef list _steps, _probe

    cdef int push(self, Context context, Item item) except -1
    @cython.locals(is_found=bint)
    cdef bint boolean(self, Context context, Item item) except -1
    @cython.locals(step=Step)
    cdef int _follow(self, Context context, Item item, bint needs_one) except -1

cdef class OwnAttribute(Expression):
    cdef NodeTest _test

    cdef bint boolean(self, Context context, Item item) except -1
    cdef int push(self, Context context, Item item) except -1
    cdef str string(self, Context context, Item item)

cdef class Filtered(Expression):
    cdef Expression _nodes
    cdef list _predicates

    cdef int push(self, Context context, Item item) except -1
