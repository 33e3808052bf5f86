cimport cython
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.running cimport OpenSource
from streamx.core.dispatch.session cimport Session
from streamx.rules.model cimport values
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.model.readers cimport Value
from streamx.rules.streaming.collectors cimport Collector
from streamx.rules.streaming.rules_sink cimport RulesSink

@cython.final
cdef class Order:
    cdef object emit, on_invalid, base_url
    cdef double deadline
    cdef bint stops_when_done

@cython.final
cdef class Job:
    cdef public Order order
    cdef readonly list entries, plans
    cdef readonly tuple pages
    cdef readonly object handlers
    cdef bint _needs_root, _routes, _reads_urls, _is_routed, _is_clear
    cdef Extraction _extraction
    cdef Binding _binding
    cdef list _collectors, _counting_collectors, _runs, _undelivered, _by_slot
    cdef dict _page_of, _by_handler
    cdef tuple _active

    @cython.locals(sink=RulesSink)
    cpdef Session new_session(self, OpenSource reader)
    @cython.locals(collector=Collector)
    cpdef clear(self)
    @cython.locals(collector=Collector)
    cdef _activate(self, tuple pages)
    @cython.locals(collector=Collector)
    cdef _finish_collectors(self)
    @cython.locals(collector=Collector, record=Value, waiting=list)
    cdef _deliver_final(self)

@cython.final
cdef class JobPool:
    cdef object _pages
    cdef tuple _for_any_url
    cdef dict _idle

    cpdef tuple pages_for(self, object url, double deadline)
    cpdef Job borrow(self, tuple pages)
    @cython.locals(idle=list)
    cpdef give_back(self, Job job)
