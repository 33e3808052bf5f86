cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport attributes, tags, tokens

cdef list _NAMES

cdef bytes end_tag_name(int name)
cdef int content_state(int name, bint scripting) noexcept

@cython.final
cdef class RawScanner:
    cdef bytes name
    cdef bint _is_script, found
    cdef int escape

    cdef int start(self, bytes name, bint is_script) except -1
    cdef Py_ssize_t scan(self, Data data, Py_ssize_t start, Py_ssize_t end, bint final) noexcept
    cdef bint _is_end_tag(self, Data data, Py_ssize_t angle, Py_ssize_t end) noexcept
    cdef void _follow_escapes(self, Data data, Py_ssize_t angle, Py_ssize_t end) noexcept

cdef bint _is_end_tag(Data data, Py_ssize_t angle, Py_ssize_t end, bytes name) noexcept
cdef bint _is_name(Data data, Py_ssize_t start, Py_ssize_t end, bytes name) noexcept
cdef bint _has_comment_end(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
