cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport forms, text, tokenizer, tokens
from streamx.core.syntax.attributes cimport AttributeScanner
from streamx.core.syntax.text cimport Reference
from streamx.core.syntax.tokenizer cimport Tokenizer

cdef int _ODD, _MARKUP, _BAD_IN_NAME, _BAD_IN_VALUE
cdef bytes _KINDS

@cython.final
cdef class Diagnostics:
    cdef Tokenizer _tokenizer
    cdef AttributeScanner _scanner
    cdef Reference _reference
    cdef object _report
    cdef bytes _token
    cdef list _found
    cdef bint _follows_angle
    cdef Py_ssize_t _counted, _line, _column, _token_line, _token_column

    @cython.locals(is_end=bint, is_odd=bint, size=Py_ssize_t)
    cpdef check(self, int kind, int state)
    @cython.locals(is_named=bint, at=Py_ssize_t)
    cdef Py_ssize_t run_end(self, Py_ssize_t start, Py_ssize_t end) except -1
    cpdef skip(self, Py_ssize_t columns)
    cdef report_at_token(self, str code, str detail)
    @cython.locals(at=Py_ssize_t, end=Py_ssize_t, seen=int, character=Py_UCS4)
    cdef _count_up_to(self, Py_ssize_t offset)
    cdef _add(self, Py_ssize_t offset, str code)
    cdef _add_each(self, object pattern, Py_ssize_t start, Py_ssize_t end, str code)
    cdef _add_each_byte(self, int kind, Py_ssize_t start, Py_ssize_t end, str code)
    cdef _check_end_of_file(self)
    cdef _check_token(self, int kind, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(at=Py_ssize_t)
    cdef _check_text(self, Py_ssize_t end)
    @cython.locals(at=Py_ssize_t)
    cdef _check_references(self, Py_ssize_t start, Py_ssize_t end, int form)
    cdef _check_reference(self, Py_ssize_t at, Py_ssize_t end, int form)
    cdef _check_tag(self, int kind, Py_ssize_t start)
    @cython.locals(at=Py_ssize_t)
    cdef _check_separator(self, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(name=Py_ssize_t, start=Py_ssize_t, end=Py_ssize_t)
    cdef _check_attribute(self, AttributeScanner scanner)
    cdef _check_doctype(self, Py_ssize_t start, Py_ssize_t end)
    cdef _check_comment(self, Py_ssize_t start, Py_ssize_t end)
    cdef _check_instruction(self, int kind)

cdef Py_ssize_t _find_kind(Data data, Py_ssize_t at, Py_ssize_t end, int kinds) noexcept
cdef bint _starts_sound_character(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef str _number_error(long long number)
