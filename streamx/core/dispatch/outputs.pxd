cimport cython

@cython.final
cdef class Output:
    cdef readonly object write, write_bytes
    cdef readonly bint is_kept, is_utf8, is_live
    cdef public bint takes_mark, is_unchanged

@cython.final
cdef class Target:
    cdef object _file
    cdef readonly Output output
