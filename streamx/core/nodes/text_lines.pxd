cimport cython
from streamx.core.base cimport lock
from streamx.core.layout cimport prose
from streamx.core.layout.line_layout cimport LineLayout
from streamx.core.nodes cimport access, node as nodes, writable
from streamx.core.nodes.node cimport Node

@cython.final
cdef class TextLine:
    cdef readonly str text, link_text
    cdef readonly object block
    cdef readonly Node first, last

@cython.locals(layout=LineLayout, line=TextLine)
cpdef list lines_of(Node root, object without=*)
