cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport session as sessions
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.session cimport Session
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.nodes cimport access
from streamx.core.records.arena cimport DocumentInfo, View
from streamx.core.source cimport whole

cpdef check_source(object source, Options options)
cdef _check_node(View node, Options options)

@cython.final
cdef class OpenSource:
    cdef object _context, _source
    cdef readonly object chunks
    cdef readonly Options options

    cdef set_up(self, object source, Options options)
    @cython.locals(info=DocumentInfo)
    cdef _open_node(self, View node)
    cpdef Session new_session(self, Binding binding, Sink sink)
    cpdef close(self)

@cython.locals(result=OpenSource)
cpdef OpenSource opened(object source, Options options)
cdef Session run(object source, Binding binding, Options options, Sink sink)
cdef int feed_all(Session session, object chunks) except -1
@cython.locals(is_whole=bint)
cdef bint push_if_whole(Session session, object chunks) except -1
