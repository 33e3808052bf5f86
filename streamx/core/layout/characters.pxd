cimport cython
from streamx.core.base cimport memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport marks, searches
from streamx.core.syntax cimport text

cdef bint is_blank(int byte) noexcept
cdef bint is_special_space(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef int class_at(Data data, Py_ssize_t start, Py_ssize_t end) except -1
cdef int class_before(Data data, Py_ssize_t end) except -1
cdef int _class_of_ascii(int byte) noexcept
cdef int _class_of(str character) except -1
cdef Py_ssize_t character_start(Data data, Py_ssize_t end) noexcept
@cython.locals(run_end=Py_ssize_t, at=Py_ssize_t)
cdef int write_escaped(Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
@cython.locals(follows_word=bint)
cdef bint _may_be_markup(Data data, Py_ssize_t at, Py_ssize_t start, Py_ssize_t end) noexcept
cdef bint may_start_reference(Data data, Py_ssize_t at, Py_ssize_t end) noexcept
@cython.locals(longest=Py_ssize_t)
cdef Py_ssize_t longest_backtick_run(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
