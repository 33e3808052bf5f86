cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport running
from streamx.core.dispatch.running cimport OpenSource
from streamx.rules.streaming.job cimport JobPool

@cython.locals(options=Options)
cpdef Options read_call_options(object source, object on_invalid, object keywords)
@cython.locals(reader=OpenSource, records=list)
cpdef list first_record(object source, object rules, Options options, object on_invalid)
@cython.locals(jobs=JobPool, is_page_element=bint)
cdef object _batches(
    object source, OpenSource reader, object rules, Options options, object on_invalid,
    bint only_first, Py_ssize_t least,
)
