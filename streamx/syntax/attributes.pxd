cimport cython
from streamx.base cimport memory
from streamx.base.memory cimport Data
from streamx.syntax cimport forms, text

@cython.final
cdef class AttributeScanner:
    cdef Py_ssize_t name_start, name_end, value_start, value_end, position
    cdef int quote
    cdef bint self_closing

    cdef inline bint next(self, Data data, Py_ssize_t end) noexcept
    cdef inline Py_ssize_t _scan_value(self, Data data, Py_ssize_t at, Py_ssize_t end) noexcept
    cdef Py_ssize_t find_tag_end(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef bint find(
        self, Data data, Py_ssize_t start, Py_ssize_t end, bytes name, bint fold_case
    ) noexcept
    cdef str name(self, Data data, int form)
    cdef str value(self, Data data, int form)

cdef Py_ssize_t _skip_space(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef bint starts_with(
    Data data, Py_ssize_t start, Py_ssize_t end, bytes word, bint fold_case
) noexcept
cdef Py_ssize_t find_name_end(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
cdef str read_name(Data data, Py_ssize_t start, Py_ssize_t end, int form)
@cython.locals(scanner=AttributeScanner)
cdef dict read_attributes(Data data, Py_ssize_t start, Py_ssize_t end, int form)
cdef list _COMMON_BYTES, _COMMON_NAMES
cdef Py_ssize_t _slot_of(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
@cython.locals(spelling=bytes, is_same=bint)
cdef str _common_name(Data data, Py_ssize_t start, Py_ssize_t end)
@cython.locals(spelling=bytes)
cdef _fill_slots()
