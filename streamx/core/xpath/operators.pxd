cimport cython
from streamx.core.xpath cimport codes, scalars
from streamx.core.xpath.data_model cimport Item
from streamx.core.xpath.expressions cimport Context, Expression

cdef class Logical(Expression):
    cdef bint _deciding
    cdef list _operands

    @cython.locals(operand=Expression)
    cdef bint boolean(self, Context context, Item item) except -1

cdef class Union(Expression):
    cdef list _operands

    @cython.locals(operand=Expression)
    cdef int push(self, Context context, Item item) except -1
    @cython.locals(operand=Expression)
    cdef bint boolean(self, Context context, Item item) except -1

cdef class Arithmetic(Expression):
    cdef int _operator
    cdef Expression _left, _right

    cdef double number(self, Context context, Item item) except? -1

cdef class Comparison(Expression):
    cdef readonly int operator
    cdef readonly Expression left, right
    cdef int _compares

    @cython.locals(wants_equal=bint)
    cdef bint boolean(self, Context context, Item item) except -1
    cdef bint _compare_sets(self, Context context, Item item) except -1
    cdef bint _compare_numbers(self, Context context, Item item) except -1
    @cython.locals(bound=double)
    cdef double _easiest_bound(self, set texts) except? -1
    cdef bint _holds(self, double left, double right) noexcept
