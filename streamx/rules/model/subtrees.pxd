cimport cython
from streamx.core.base cimport lock
from streamx.core.nodes cimport access
from streamx.core.records.arena cimport Arena, View
from streamx.rules.model cimport copies, steps
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.model.readers cimport Value
from streamx.rules.model.values cimport Wrapper

cdef class Reparsed(Wrapper):
    cdef Value _record
    cdef object _label

    @cython.locals(records=list)
    cdef read(self, Extraction extraction, Arena arena, int node)
    @cython.locals(tree=Arena, node=int)
    cdef _add_records(self, Extraction extraction, object markup, Py_ssize_t line, list records)

@cython.locals(tree=Arena, node=int)
cpdef read_element(Value record, Extraction extraction, View element, list unwanted)
@cython.locals(tree=Arena, child=int)
cdef Arena _private_copy(View parent)
