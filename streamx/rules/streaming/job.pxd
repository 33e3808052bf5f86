cimport cython
from streamx.rules.model cimport values
from streamx.rules.model.reading cimport Reading
from streamx.rules.streaming.taps cimport Tap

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
    cdef Reading _reading
    cdef list _taps, _counting_taps, _runs, _undelivered
    cdef object _active

    cpdef clear(self)
    @cython.locals(tap=Tap)
    cdef _activate(self, object pages)
    @cython.locals(tap=Tap)
    @cython.locals(tap=Tap)
    cdef _finish_taps(self)
