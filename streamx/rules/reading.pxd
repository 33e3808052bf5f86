cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport running
from streamx.core.dispatch.running cimport OpenSource
from streamx.core.dispatch.session cimport Session
from streamx.rules.streaming.job cimport Job, JobPool

@cython.locals(options=Options)
cpdef Options read_call_options(object source, object on_invalid, object keywords)
@cython.locals(jobs=JobPool, reader=OpenSource)
cpdef list first_record(object source, object rules, Options options, object on_invalid)
@cython.locals(job=Job, session=Session)
cdef list _first_in(OpenSource reader, JobPool jobs, tuple pages, object on_invalid)
cdef bint _is_record_itself(object source, object rules, tuple pages) except -1
