cimport cython
from streamx.base cimport memory
from streamx.store cimport serializer
from streamx.syntax cimport rawtext, tags, tokens
from streamx.syntax.tokenizer cimport Tokenizer

cdef bint is_misread(bytes head, Py_ssize_t end) except -1
cdef bint loses_content(bytes head, Py_ssize_t end) except -1
@cython.locals(token=Tokenizer, foreign=Py_ssize_t)
cdef bint _has_sign(bytes head, Py_ssize_t end, bint only_losses) except -1
