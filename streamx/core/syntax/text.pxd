cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.base.recent_strings cimport RecentStrings
from streamx.core.syntax cimport forms

cdef Py_ssize_t _LONGEST_BARE_NAME

@cython.final
cdef class Reference:
    cdef str text
    cdef long number
    cdef Py_ssize_t scanned

    @cython.locals(continues=bint)
    cdef Py_ssize_t read(self, Data data, Py_ssize_t start, Py_ssize_t end, int form) except -1
    cdef bint _look_up(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _read_number(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1

cdef bint is_alphanumeric(int byte) noexcept
cdef int digit_value(int byte) noexcept
cdef bint is_plain(Data data, Py_ssize_t start, Py_ssize_t end, int form) noexcept
@cython.locals(reference=Reference, replacement=bytes)
cdef int write_text(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end, int form) except -1
cdef int predefined_at(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef Py_ssize_t predefined_length(int character) noexcept
cpdef str read_text(Data data, Py_ssize_t start, Py_ssize_t end, int form)
cdef str _decoded(Data data, Py_ssize_t start, Py_ssize_t unusual, Py_ssize_t end, int form)
cdef Py_ssize_t skip_space(Data data, Py_ssize_t start, Py_ssize_t end, int form) except -1
cdef bint is_blank(Data data, Py_ssize_t start, Py_ssize_t end, int form) except -1
cdef Py_ssize_t skip_newline(Data data, Py_ssize_t start, Py_ssize_t end, int form) except -1
cdef Py_ssize_t _skip_reference_to(
    str characters, Data data, Py_ssize_t start, Py_ssize_t end, int form
) except -1
cdef Py_ssize_t safe_cut(Data data, Py_ssize_t start, Py_ssize_t end, int form) noexcept
cdef RecentStrings _indents
@cython.locals(found=str, is_literal=bint)
cdef str read_data(Data data, Py_ssize_t start, Py_ssize_t end, int form)
