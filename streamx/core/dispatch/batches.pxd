cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport running
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.running cimport OpenSource
from streamx.core.dispatch.session cimport Session
from streamx.core.dispatch.sinks.sink cimport Sink

cdef object _END

@cython.final
cdef class Batches:
    cdef Py_ssize_t _least
    cdef tuple _call
    cdef OpenSource _reader
    cdef Session _session
    cdef object _chunks, _error
    cdef list _batch
    cdef bint _has_more, _is_running

    cdef int set_up(self, Py_ssize_t least) except -1
    cdef int start(self, Session session, object chunks) except -1
    @cython.locals(session=Session, binding=Binding, options=Options, sink=Sink)
    cdef _fill(self)
    cdef bint _push_next(self, Session session) except -1
    @cython.locals(session=Session, reader=OpenSource)
    cpdef close(self)

@cython.locals(batches=Batches)
cpdef Batches batches_from(Session session, object chunks, Py_ssize_t least=*)
@cython.locals(batches=Batches)
cpdef Batches batches_of(object source, Binding binding, Options options, Sink sink, Py_ssize_t least=*)
