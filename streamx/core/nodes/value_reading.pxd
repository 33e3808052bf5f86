cimport cython
from streamx.core.layout cimport prose
from streamx.core.records cimport content, kinds, writing
from streamx.core.records.arena cimport Arena
from streamx.core.selectors.model cimport Test
from streamx.core.selectors.search cimport Search
from streamx.core.selectors.simple cimport TagReader
from streamx.core.syntax cimport tags

@cython.locals(text=str, only=int, line_end=int)
cdef str text_of(Arena arena, int node, bint is_deep, bint is_raw)
@cython.locals(text=str)
cdef list texts_of(Arena arena, int node, bint is_deep, bint is_raw)
cdef Test attribute_test(str name)
cdef str attribute_of(TagReader tag, Test test, int node)

@cython.final
cdef class ValueQuery:
    cdef readonly str css
    cdef readonly object ending
    cdef object binding
    cdef Test attribute, _test
    cdef bint _may_match_origin, _is_deep, _reads_texts, _reads_markup, _is_outer

    cdef int add_content(self, Arena arena, int node, list values) except -1
    cdef int add_attribute(self, TagReader tag, int node, list values) except -1
    @cython.locals(search=Search, values=list, is_match=bint, node=int)
    cdef list values_in(self, Arena arena, int origin)

cpdef ValueQuery compile_values(object selector)
