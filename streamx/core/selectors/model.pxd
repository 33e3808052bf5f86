cimport cython
from streamx.core.base cimport buffer
from streamx.core.selectors cimport ops

@cython.final
cdef class Test:
    cdef object __weakref__
    cdef public Test inner
    cdef public tuple parts
    cdef public int op, tag, comparison, folding, reads, depth
    cdef public bytes name, lower_name, value, lower_value
    cdef public str text
    cdef public bint any_prefix, is_awaited, of_type
    cdef public Py_ssize_t a, b, limit
