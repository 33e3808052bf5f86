cimport cython
from streamx.core.base cimport lock
from streamx.core.records cimport content, flags, kinds, writing
from streamx.core.records.serializer cimport Serializer
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

cdef Py_ssize_t _FLUSH_SIZE

@cython.final
cdef class MarkupWriter:
    cdef Arena _arena
    cdef object _output
    cdef Serializer _serializer
    cdef list _open
    cdef Py_ssize_t _templates
    cdef bint _wrote_text, _wrote_late, may_patch, _may_flush
    cdef dict _tag_ends, _patches, _repeated_tags

    cdef bint can_stream(self, int node) noexcept
    cdef int start_tag(self, int node) except -1
    cdef int reopen(self, int node) except -1
    cdef int leave_open(self, int node) except -1
    cdef int end_tag(self, int node) except -1
    @cython.locals(is_text=bint)
    cdef int child(self, int node, bint is_late) except -1
    cdef int _innermost(self) except -1
    cdef bint would_be_fostered(self, int node) except -1
    cdef int add_attributes(self, int node, str name, dict values) except -1
    @cython.locals(is_special=bint)
    cdef bint _may_repeat_tag_here(self) except -1
    cdef bint is_full(self) noexcept
    cdef flush(self, bint is_idle, bint awaits_attributes)
    cdef str take(self)
