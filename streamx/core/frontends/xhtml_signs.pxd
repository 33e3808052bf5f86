cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.base.words cimport WordTable
from streamx.core.records cimport serializer
from streamx.core.syntax cimport attributes, rawtext, tags, tokens
from streamx.core.syntax.tokenizer cimport Tokenizer

cdef int _ANY_MISREADING, _LOST_CONTENT, _BODY
cdef WordTable _VOID_NAMES

cdef bint is_misread(bytes head, Py_ssize_t end) except -1
cdef bint loses_content(bytes head, Py_ssize_t end) except -1
cdef bint loses_body(bytes head, Py_ssize_t end) except -1
@cython.locals(token=Tokenizer, foreign=Py_ssize_t, is_left_open=bint)
cdef bint _finds(bytes head, Py_ssize_t end, int sought) except -1
@cython.locals(at=Py_ssize_t)
cdef bint _may_have_sign(Data data, Py_ssize_t end) except -1
@cython.locals(start=Py_ssize_t, size=Py_ssize_t)
cdef bint _ends_void_tag(Data data, Py_ssize_t end) noexcept
cdef bint _follows_script_comment(Data data, Py_ssize_t at) noexcept
