cimport cython
from streamx.core.base.memory cimport Data
from streamx.core.syntax cimport rawtext, tags, tokenizer, tokens
from streamx.core.syntax.tokenizer cimport Tokenizer
from streamx.core.tree cimport groups, hazards, modes, nesting, table
from streamx.core.tree.open_tags cimport OpenTags
from streamx.core.tree.state cimport TreeState

@cython.final
cdef class FastPath:
    cdef TreeState _tree
    cdef Tokenizer _token
    cdef OpenTags open
    cdef Py_ssize_t _position, _limit
    cdef int _around, _standing

    cdef bint can_start(self) noexcept
    @cython.locals(position=Py_ssize_t, room=cython.longlong, angle=Py_ssize_t)
    cdef int run(self, Py_ssize_t stop) except -1
    cdef inline int _start_in_current(self) except -1
    cdef inline bint _is_plain_text(self, Data data, Py_ssize_t end) noexcept
    cdef inline bint _pass(self, Py_ssize_t begin, Py_ssize_t end) noexcept
    cdef inline bint _stop_at_tag(self, Py_ssize_t angle) noexcept
    @cython.locals(start=Py_ssize_t, end=Py_ssize_t, name=int)
    cdef inline bint _start_tag(self, Data data, Py_ssize_t angle) except -1
    @cython.locals(is_on_stack=bint, current=int)
    cdef bint _close_implied(self, int name, Py_ssize_t angle) except -1
    cdef bint _may_pop(self, int current, int name) except -1
    cdef inline bint _end_tag(self, Data data, Py_ssize_t angle) except -1
    cdef bint _raw_element(
        self, Data data, int name, Py_ssize_t angle, Py_ssize_t start, Py_ssize_t end
    ) except -1
    cdef bint _comment(self, Data data, Py_ssize_t angle) except -1
