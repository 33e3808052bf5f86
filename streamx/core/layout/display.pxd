cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport boxes, searches
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport attributes, tags
from streamx.core.syntax.attributes cimport AttributeScanner

cdef bytes _BOXES, _XHTML
cdef dict _IDS

cdef int box_of(int tag) noexcept
@cython.locals(tag=int)
cdef int tag_of(Arena arena, int element, bint as_html) except -1
@cython.locals(name=str)
cdef int _tag_in_xml(Arena arena, int element, bint as_html) except -1
@cython.locals(scanner=AttributeScanner)
cdef bint has_attribute(Arena arena, int element, bytes name) except -1
@cython.locals(scanner=AttributeScanner, initial=int)
cdef bint is_hidden(Arena arena, int element) except -1
@cython.locals(at=Py_ssize_t)
cdef bint _may_say_none(Data data, AttributeScanner scanner) noexcept
cdef bint _has_hiding_attribute(Arena arena, int element) except -1
