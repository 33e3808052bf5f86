cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.nodes cimport record_builders
from streamx.core.nodes.record_walk cimport RecordWalk
from streamx.core.records.arena cimport Arena

cdef Py_ssize_t _LARGEST_OFFSET, _PLACE_BYTES

@cython.final
cdef class GrowingPlace:
    cdef Py_ssize_t index, parent, length, member_count
    cdef str name
    cdef bint is_list
    cdef Buffer _owners, _present, _has_text, _text_offsets, _texts

    cdef inline int add(self, Py_ssize_t owner, bint is_present) except -1
    @cython.locals(last=Py_ssize_t)
    cdef inline int set_text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef object finished(self, bint is_always_list)

cdef class ColumnBuilder(RecordWalk):
    cdef list _keys, _places, _latest
    cdef dict _by_path
    cdef GrowingPlace _object, _place
    cdef bint _is_own_text
    cdef Py_ssize_t _depth, _record_count, size

    @cython.final
    cdef int _start_batch(self) except -1
    @cython.final
    cdef int add_record(self, Arena arena, int root) except -1
    @cython.locals(place=GrowingPlace)
    cpdef object take(self)
    cdef int add_name(self, int number, str name) except -1
    cdef int begin_object(self) except -1
    @cython.locals(place=GrowingPlace)
    cdef int begin_member(self, int name) except -1
    @cython.final
    @cython.locals(place=GrowingPlace)
    cdef GrowingPlace _member(self, str name)
    cdef int end_object(self) except -1
    cdef int begin_list(self) except -1
    cdef int end_list(self) except -1
    cdef int add_text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int add_null(self) except -1
    @cython.final
    cdef inline int _add(self, bint is_present) except -1
    @cython.final
    cdef inline int _descend(self) except -1

@cython.locals(has_values=Buffer, offsets=Buffer, data=Data, at=Py_ssize_t, owner=uint64_t)
cpdef tuple group_by_owner(bytes owners, uint64_t length)
cdef inline int _add_int32(Buffer target, Py_ssize_t value) except -1
