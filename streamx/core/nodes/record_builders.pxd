cimport cython
from streamx.core.base cimport memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.nodes.record_walk cimport RecordWalk
from streamx.core.records.arena cimport Arena

cdef Py_ssize_t _VALUE_BYTES, _DEEPEST_OUTPUT

cdef int check_output_depth(Py_ssize_t depth) except -1

cdef class ObjectBuilder(RecordWalk):
    cdef list _keys, _outer
    cdef object _key, _container
    cdef bint _is_for_output
    cdef Py_ssize_t size

    @cython.locals(holder=list)
    cdef object record_of(self, Arena arena, int root)
    cdef int add_name(self, int number, str name) except -1
    cdef int begin_object(self) except -1
    cdef int begin_member(self, int name) except -1
    cdef int end_object(self) except -1
    cdef int begin_list(self) except -1
    cdef int end_list(self) except -1
    cdef int add_text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int add_null(self) except -1
    cdef int _begin(self, object container) except -1
    @cython.locals(members=dict, items=list)
    cdef int _add(self, object value) except -1

cdef class JsonBuilder(RecordWalk):
    cdef object _label
    cdef bytes _first_member
    cdef list _keys, _rival_names
    cdef bint _is_root
    cdef Buffer out

    cdef int write_line(self, Arena arena, int root) except -1
    @cython.locals(encoded=bytes, key=Buffer)
    cdef int add_name(self, int number, str name) except -1
    cdef int begin_object(self) except -1
    cdef int begin_member(self, int name) except -1
    cdef int end_object(self) except -1
    cdef int begin_list(self) except -1
    cdef int end_list(self) except -1
    cdef int add_text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int add_null(self) except -1
    cdef inline int _end(self, unsigned char bracket) except -1
