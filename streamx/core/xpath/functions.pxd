cimport cython
from streamx.core.records cimport content, kinds
from streamx.core.xpath cimport codes, data_model, scalars
from streamx.core.xpath.data_model cimport Item
from streamx.core.xpath.expressions cimport Context, Expression

cdef class Call(Expression):
    cdef readonly int function
    cdef list _arguments
    cdef object _position
    cdef Expression _first, _second, _third

    @cython.locals(name=Expression)
    cdef bint boolean(self, Context context, Item item) except -1
    cdef bint _matches_pattern(self, Context context, Item item, str text) except -1
    cdef double number(self, Context context, Item item) except? -1
    @cython.locals(argument=Expression, at=Py_ssize_t)
    cdef str string(self, Context context, Item item)
    cdef str _translate(self, Context context, str text, str old, str new)
    cdef str _name(self, Context context, Item item)
    cdef int push(self, Context context, Item item) except -1

cdef dict _elements_by_id(Context context)
cdef bint _has_language(Context context, int node, str wanted) except -1
