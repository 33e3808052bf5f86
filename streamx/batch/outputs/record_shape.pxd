cimport cython

cdef int _MOST_MEMBERS, _DEEPEST

@cython.final
cdef class Shape:
    cdef int _depth
    cdef Py_ssize_t _member_count
    cdef bint is_list, is_opaque, _has_text
    cdef public dict members

    cpdef add_records(self, list records)
    cdef int _add(self, object value, Shape root) except -1
    @cython.locals(member=Shape)
    cdef int _add_members(self, dict members, Shape root) except -1
    cpdef conform_records(self, list records, bint has_structs)
    @cython.locals(member=Shape, items=list)
    cdef int _conform_members(self, dict members, bint has_structs) except -1
    cdef object _conformed(self, object value, bint has_structs)
