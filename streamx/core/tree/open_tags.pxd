cimport cython
from streamx.core.base cimport layout, memory
from streamx.core.base.memory cimport Data
from streamx.core.records cimport flags, folds, kinds, origin_bits
from streamx.core.syntax cimport forms, tags
from streamx.core.syntax.tokenizer cimport Tokenizer
from streamx.core.tree cimport hazards
from streamx.core.tree.state cimport TreeState

cdef Py_ssize_t _DEEPEST

@cython.final
cdef class OpenTags:
    cdef TreeState _tree
    cdef object _block
    cdef layout.StartTag* rows
    cdef Py_ssize_t depth, _deepest, _built, _traced_to
    cdef int content, _sparse

    cdef void start(self, Py_ssize_t position) noexcept
    @cython.locals(depth=Py_ssize_t)
    cdef int finish(self, Py_ssize_t position) except -1
    cdef bint is_full(self) noexcept
    cdef int current_name(self) noexcept
    cdef inline void _stand_in(self, Py_ssize_t depth) noexcept
    @cython.locals(depth=Py_ssize_t)
    cdef int push(
        self, Data data, int name, Py_ssize_t begin, Py_ssize_t start, Py_ssize_t end, int around
    ) except -1
    cdef inline bint _is_subject(self, Data data, int name, Py_ssize_t start, Py_ssize_t end) except -1
    cdef inline int _build_open(self) except -1
    @cython.locals(depth=Py_ssize_t, name=int, namespace=int, begin=Py_ssize_t, end=Py_ssize_t)
    cdef int _build_next(self, bint may_be_read) except -1
    @cython.locals(name_start=Py_ssize_t, length=Py_ssize_t, end=Py_ssize_t)
    cdef Py_ssize_t match_end_tag(self, Data data, Py_ssize_t angle, Py_ssize_t limit) noexcept
    cdef int pop(self, Py_ssize_t begin, Py_ssize_t end) except -1
    cdef void pop_void(self) noexcept
    @cython.locals(form=int)
    cdef int add_text(self, Py_ssize_t start, Py_ssize_t end, int around) except -1
    cdef int add_raw_text(self, Py_ssize_t start, Py_ssize_t end, int form) except -1
    cdef int add_comment(self, Tokenizer token) except -1
    @cython.locals(node=int)
    cdef inline int _fold_up_to(self, Py_ssize_t end) except -1
    cdef inline int _bits_of_text(self) noexcept
    cdef inline int _add(self, int kind, Py_ssize_t start, Py_ssize_t end, int form) except -1
    cdef inline int _trace(self, int node, Py_ssize_t start, Py_ssize_t end, int bits) except -1
