cimport cython
from streamx.core.source.declarations cimport MetaSearch
from streamx.core.source.decoder cimport Decoder

@cython.final
cdef class HtmlReader:
    cdef Decoder _decoder
    cdef MetaSearch _search
    cdef object _repair
    cdef readonly bint is_at_end
