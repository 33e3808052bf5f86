cimport cython
from streamx.core.base cimport memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.syntax cimport attributes, rawtext, tags, tokens
from streamx.core.syntax.tokenizer cimport Tokenizer

cdef str declared_by_meta(Tokenizer token)
cdef str _believable(str name)
@cython.locals(may_declare=bint)
cdef str prescan(bytes start)
cdef bint has_meta(bytes markup) noexcept

@cython.final
cdef class MetaSearch:
    cdef Tokenizer _tokenizer
    cdef bint _skips_raw_text
    cdef Buffer _input

    cpdef str feed(self, bytes data)
