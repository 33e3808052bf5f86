cimport cython

cdef int _MOST_ROWS

@cython.final
cdef class Headers:
    cdef list rows
    cdef Py_ssize_t _count
    cdef bint is_open, _is_in_head, _has_body, _follows_text

    @cython.locals(in_head=bint, has_ended=bint, is_repeat=bint)
    cdef bint judge(self, str group, list is_th, list scopes, list own, list texts) except -1
    cdef bint _extends(self, bint in_head, bint are_headings, list own, list texts) except -1
    cdef bint _may_precede(self, list own, list texts) except -1

cdef bint _is_banner(list own, list texts) except -1
cdef bint _are_headings(list is_heading, list scopes, list texts) except -1
