cimport cython
from streamx.core.base cimport buffer, lock, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport display, prose
from streamx.core.nodes cimport access
from streamx.core.nodes.node cimport Element, Node
from streamx.core.records cimport content, page_urls
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport forms, tags, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef object _new, _set_url, _set_text, _set_rel, _NEVER_SHOWN

@cython.final
cdef class LinkReader:
    cdef object _emit, _base_url
    cdef AttributeScanner _scanner
    cdef Buffer _url

    @cython.locals(view=Node)
    cpdef read(self, object element)
    @cython.locals(has_rel=bint)
    cdef _link_at(self, Arena arena, int node)
    cdef str _url_in(self, Arena arena, Data data, Py_ssize_t start, Py_ssize_t end, int form)

@cython.locals(words=str, only=int)
cdef _text_of(Arena arena, int link)
