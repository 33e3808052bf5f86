cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.base.recent_strings cimport RecentStrings
from streamx.core.syntax cimport forms, text

@cython.final
cdef class AttributeScanner:
    cdef Py_ssize_t name_start, name_end, value_start, value_end, position
    cdef int quote
    cdef bint self_closing

    cdef inline bint next(self, Data data, Py_ssize_t end) noexcept
    @cython.locals(quote=int)
    cdef inline Py_ssize_t _scan_value(self, Data data, Py_ssize_t at, Py_ssize_t end) noexcept
    @cython.locals(at=Py_ssize_t)
    cdef Py_ssize_t find_tag_end(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef bint closes_itself(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef Py_ssize_t _pass_values(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef bint find(
        self, Data data, Py_ssize_t start, Py_ssize_t end, bytes name, bint fold_case
    ) noexcept
    cdef bint find_letters(
        self, Data data, Py_ssize_t start, Py_ssize_t end, Data letters, Py_ssize_t size,
        bint fold_case,
    ) noexcept
    @cython.locals(is_as_long=bint)
    cdef bint is_called(self, Data data, Data letters, Py_ssize_t size, bint fold_case) noexcept
    cdef str name(self, Data data, int form)
    cdef str value(self, Data data, int form)

@cython.locals(quote=Py_ssize_t, before=int)
cdef inline bint _may_be_quoted(Data data, int mark, Py_ssize_t start, Py_ssize_t at) noexcept
cdef Py_ssize_t _skip_space(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef bint starts_with(
    Data data, Py_ssize_t start, Py_ssize_t end, bytes word, bint fold_case
) noexcept
cdef Py_ssize_t find_name_end(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
@cython.locals(name=str, is_folded=bint, at=Py_ssize_t)
cdef str read_name(Data data, Py_ssize_t start, Py_ssize_t end, int form)
@cython.locals(scanner=AttributeScanner)
cdef dict read_attributes(Data data, Py_ssize_t start, Py_ssize_t end, int form)
cdef RecentStrings _names
cdef bint _follows_name(Data data, Py_ssize_t start, Py_ssize_t at) noexcept
cdef bint _has_letters(
    Data data, Py_ssize_t start, Data letters, Py_ssize_t size, bint fold_case
) noexcept
@cython.locals(distance=Py_ssize_t, first=int, last=int)
cdef bint contains(Data data, Py_ssize_t start, Py_ssize_t end, bytes word) noexcept
