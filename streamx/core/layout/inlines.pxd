cimport cython
from streamx.core.base cimport buffer, memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport characters, flow, marks
from streamx.core.layout.containers cimport Containers

cdef Py_ssize_t _LONGEST_REPEATED_URL

@cython.final
cdef class Inlines:
    cdef Buffer _out, _space, _url, _code, _open_url
    cdef list _outer_urls
    cdef Containers _containers
    cdef int emphasis, heading, gap, _outer, _inner
    cdef Py_ssize_t _digits
    cdef bint is_code, code_ended
    cdef bint _has_link, _is_link_new, _link_changed, _is_link_open, _ends_in_text

    cdef int start_link(self, Buffer url) except -1
    cdef int end_link(self, bint keeps_empty) except -1
    cdef int add_space(self) except -1
    cdef int add_line_break(self) except -1
    cdef int end_paragraph(self) except -1
    @cython.locals(is_risky=bint)
    cdef int add_text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int add_image(self, bytes description, Buffer url) except -1
    cdef Py_ssize_t unsettled_size(self) noexcept
    cdef int _note_space(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(is_changing=bint, first=int)
    cdef int _add_words(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef Py_ssize_t _write_reference(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(digits=Py_ssize_t)
    cdef Py_ssize_t _escape_block_start(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(is_same_link=bint, is_apart=bint, keeps_emphasis=bint)
    cdef int _add_code(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(changes_link=bint, needs_reference=bint, has_closed=bint)
    cdef bint _start_run(self, int first, int emphasis) except -1
    cdef int _start_line(self) except -1
    cdef int _open_link(self) except -1
    @cython.locals(can_open=bint)
    cdef int _open_emphasis(self, int emphasis, int first) except -1
    @cython.locals(is_stuck=bint, is_punctuation=bint, start=Py_ssize_t, end=Py_ssize_t, at=Py_ssize_t)
    cdef bint _close_emphasis(self, int kept, bint precedes_word) except -1
    @cython.locals(is_padded=bint)
    cdef int _close_code(self) except -1
    cdef int _close_all(self) except -1
    cdef int _write_destination(self, Buffer url) except -1

cdef bint _has_bracket(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
