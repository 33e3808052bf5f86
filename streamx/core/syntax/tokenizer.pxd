cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.base.words cimport WordTable
from streamx.core.syntax cimport attributes, forms, tags, text, tokens
from streamx.core.syntax.attributes cimport AttributeScanner
from streamx.core.syntax.rawtext cimport RawScanner

cdef int _NOTHING, _LONGEST_RESCAN, _INDEXED
cdef uint64_t _LOWER_CASE
cdef dict _IDS
cdef WordTable _known

@cython.final
cdef class Tokenizer:
    cdef Data data
    cdef readonly Py_ssize_t limit, position, begin, start, end
    cdef readonly bint final
    cdef readonly int state, form, name
    cdef str label
    cdef RawScanner raw
    cdef AttributeScanner scanner
    cdef int _awaited
    cdef Py_ssize_t _searched, _resume, _name_length, _next_angle
    cdef object _angle_block
    cdef Py_ssize_t* _angles

    cdef int set_up(self) except -1
    cpdef set_input(self, Data data, Py_ssize_t limit, bint final)
    cdef void go_back(self, Py_ssize_t position) noexcept
    cdef int repeat_start_tag(
        self, Py_ssize_t begin, int name, Py_ssize_t start, Py_ssize_t end
    ) except -1
    cdef Py_ssize_t find_angle(self, Py_ssize_t start) noexcept
    cdef void pass_angle(self) noexcept
    @cython.locals(count=Py_ssize_t, end=Py_ssize_t)
    cdef Py_ssize_t _find_later_angle(self, Py_ssize_t start) noexcept
    cdef inline void _forget_angles(self) noexcept
    cpdef int switch_to(self, int state, bytes end_tag) except -1
    cdef Tokenizer fork(self)
    cpdef open_cdata(self, bint allowed)
    @cython.locals(is_end=bint)
    cpdef int next(self) except -1
    cdef int _wait_for(self, int byte, Py_ssize_t resume) noexcept
    cdef bint _awaited_has_come(self) noexcept
    cdef inline int _emit(
        self, int kind, Py_ssize_t start, Py_ssize_t end, Py_ssize_t after, int form
    ) noexcept
    cdef inline int _text(self, Py_ssize_t begin, Py_ssize_t at) noexcept
    cdef int _text_so_far(self, Py_ssize_t end, int form) noexcept
    cdef int _next_in_other_state(self, Py_ssize_t begin) except -1
    cdef int _cdata(self, Py_ssize_t begin) noexcept
    cdef int _nameless_end_tag(self, Py_ssize_t at) noexcept
    @cython.locals(in_quotes=bint)
    cdef inline int _tag(self, Py_ssize_t name_start, int kind) except -1
    cdef Py_ssize_t _read_label(self, Py_ssize_t start) except -1
    @cython.locals(word=uint64_t, at=Py_ssize_t)
    cdef Py_ssize_t read_name(self, Py_ssize_t start) except -1
    @cython.locals(undecided=bint)
    cdef int _declaration(self, Py_ssize_t at) noexcept
    cdef int _comment(self, Py_ssize_t start) noexcept
    cdef int _bogus_comment(self, Py_ssize_t start) noexcept
    cdef int _up_to_bracket(self, int kind, Py_ssize_t start, int form) noexcept
    cdef int _instruction(self, Py_ssize_t start) except -1
    cdef bint _is_at(self, Py_ssize_t at, bytes word) noexcept
    cpdef str tag_name(self)
    cpdef bint is_self_closing(self) noexcept
    cpdef dict attributes(self)
    cdef str attribute(self, bytes name)

cdef Py_ssize_t find_target_end(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef bint is_target(Data data, Py_ssize_t start, Py_ssize_t end) except -1
cdef bint is_letter(int byte) noexcept
