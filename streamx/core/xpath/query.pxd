cimport cython
from streamx.core.records cimport flags, kinds
from streamx.core.records.arena cimport Arena, View
from streamx.core.xpath cimport codes, data_model
from streamx.core.xpath.data_model cimport Item
from streamx.core.xpath.expressions cimport Context, Expression

@cython.final
cdef class Query:
    cdef object _text
    cdef readonly int kind
    cdef readonly bint may_select_elements
    cdef Expression _expression

    cpdef evaluate(self, Arena arena, int node, dict variables)
    @cython.locals(is_parent=bint)
    cpdef evaluate_inside(self, Arena arena, int node)
    @cython.locals(context=Context)
    cdef Context _context(self, Arena arena, int node)
    cdef _scalar(self, Context context, Item item)

@cython.locals(view=View)
cdef list _items_of(Context context, object name, object nodes)
