cimport cython
from streamx.core.base.buffer cimport Buffer
from streamx.core.syntax cimport rawtext, tags, tokens
from streamx.core.syntax.tokenizer cimport Tokenizer

cdef str declared_by_meta(Tokenizer token)
cdef str _believable(str name)
cdef str prescan(bytes start)

@cython.final
cdef class MetaSearch:
    cdef Tokenizer _tokenizer
    cdef bint _skips_raw_text
    cdef Buffer _input

    cpdef str feed(self, bytes data)
