cimport cython
from streamx.core.base cimport memory
from streamx.core.records cimport serializer
from streamx.core.syntax cimport rawtext, tags, tokens
from streamx.core.syntax.tokenizer cimport Tokenizer

cdef int _ANY_MISREADING, _LOST_CONTENT, _BODY

cdef bint is_misread(bytes head, Py_ssize_t end) except -1
cdef bint loses_content(bytes head, Py_ssize_t end) except -1
cdef bint loses_body(bytes head, Py_ssize_t end) except -1
@cython.locals(token=Tokenizer, foreign=Py_ssize_t, is_left_open=bint)
cdef bint _finds(bytes head, Py_ssize_t end, int sought) except -1
