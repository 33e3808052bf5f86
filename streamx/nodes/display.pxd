cimport cython
from streamx.base cimport memory
from streamx.store cimport content, flags
from streamx.store.store cimport Store
from streamx.syntax cimport attributes, tags

cdef bytes _ENDS_LINE, _XHTML
cdef dict _IDS

@cython.locals(name=str)
cdef int tag_of(Store store, int node, bint as_html) except -1
cdef bint ends_line(int tag) noexcept
cdef bint ends_number(int tag) noexcept
cdef bint holds_no_text(Store store, int node, int tag) noexcept
cdef bint is_hidden(Store store, int node) except -1
