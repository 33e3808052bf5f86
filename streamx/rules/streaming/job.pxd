cimport cython
from streamx.rules.model cimport values
from streamx.rules.model.extraction cimport Extraction
from streamx.rules.streaming.collectors cimport Collector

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
    cdef readonly bint needs_root
    cdef bint _routes, _reads_urls, _is_routed, _is_clear, _is_ending
    cdef Extraction _extraction
    cdef list _collectors, _counting_collectors, _runs, _undelivered
    cdef object _active

    cpdef clear(self)
    @cython.locals(collector=Collector)
    cdef _activate(self, object pages)
    @cython.locals(collector=Collector)
    @cython.locals(collector=Collector)
    cdef _finish_collectors(self)
