cimport cython

cdef int _MOST_MEMBERS, _DEEPEST

@cython.final
cdef class Shape:
    cdef int _depth
    cdef Py_ssize_t _member_count
    cdef bint _is_list, _is_opaque, _has_text
    cdef public dict members

    cpdef add_records(self, list records)
    @cython.locals(shape=Shape, parent=Shape)
    cpdef add_places(self, list places)
    cdef int _check_width(self) except -1
    cdef int _add(self, object value, Shape root) except -1
    @cython.locals(member=Shape)
    cdef int _add_members(self, dict members, Shape root) except -1
    @cython.locals(member=Shape)
    cdef Shape _member(self, str name, Shape root)
    cpdef make_lists(self, list records)
    @cython.locals(member=Shape)
    cdef int _make_lists_in(self, dict members) except -1
