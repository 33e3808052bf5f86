cimport cython
from streamx.base cimport memory
from streamx.syntax cimport forms, text, tokenizer, tokens
from streamx.syntax.attributes cimport AttributeScanner
from streamx.syntax.text cimport Reference
from streamx.syntax.tokenizer cimport Tokenizer

@cython.final
cdef class Diagnostics:
    cdef Tokenizer _tokenizer
    cdef object _report
    cdef bytes _token
    cdef list _found
    cdef bint _follows_angle
    cdef Py_ssize_t _counted, _line, _column, _token_line, _token_column

    @cython.locals(is_end=bint)
    cpdef check(self, int kind, int state)
    @cython.locals(is_clean=bint, is_named=bint)
    cdef Py_ssize_t run_end(self, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef skip(self, Py_ssize_t columns)
    cdef report_at_token(self, str code, str detail)
    cdef _count_up_to(self, Py_ssize_t offset)
    cdef _add(self, Py_ssize_t offset, str code)
    cdef _add_each(self, object pattern, Py_ssize_t start, Py_ssize_t end, str code)
    cdef _check_end_of_file(self)
    cdef _check_token(self, int kind, Py_ssize_t start, Py_ssize_t end)
    cdef _check_text(self, Py_ssize_t end)
    @cython.locals(at=Py_ssize_t)
    cdef _check_references(self, Py_ssize_t start, Py_ssize_t end, int form)
    cdef _check_tag(self, int kind, Py_ssize_t start)
    cdef _check_separator(self, Py_ssize_t start, Py_ssize_t end)
    cdef _check_attribute(self, AttributeScanner scanner)
    cdef _check_doctype(self, Py_ssize_t start, Py_ssize_t end)
    cdef _check_comment(self, Py_ssize_t start, Py_ssize_t end)
    cdef _check_instruction(self, int kind)
