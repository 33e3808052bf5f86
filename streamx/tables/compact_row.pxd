cimport cython

cdef object _new

@cython.final
cdef class CompactRow:
    cdef readonly list cells
    cdef readonly object table, caption, links, split_numbers
    cdef readonly bint is_header

    cdef object as_row(self)
