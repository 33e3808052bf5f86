cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport buffer, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.selectors.matcher cimport Matcher
from streamx.core.selectors.simple cimport TagReader
from streamx.core.records cimport flags, kinds
from streamx.core.records.arena cimport DocumentInfo, Arena, View

cdef object _STOP
cdef Arena _NO_ARENA
cdef int _STEPS_PER_CLOCK_CHECK

@cython.final
cdef class Gathered:
    cdef list items, errors
    cdef Py_ssize_t line
    cdef bint is_final

@cython.final
cdef class Extraction:
    cdef dict gathered, carried, firsts
    cdef Arena firsts_arena
    cdef readonly list errors
    cdef DocumentInfo info
    cdef public object base_url, emit, on_invalid
    cdef public double deadline
    cdef public bint stopped, has_ended
    cdef public View last_template
    cdef Matcher _matcher
    cdef TagReader _tag
    cdef Py_ssize_t depth, _steps, places_end, _place_capacity
    cdef object _place_block
    cdef long long integer
    cdef double number
    cdef uint64_t* places
    cdef Buffer _buffer

    cpdef reset(self)
    @cython.locals(at=Py_ssize_t)
    cdef Py_ssize_t add_places(self, Py_ssize_t count) except -1
    cdef TagReader tag_for(self, Arena arena)
    cdef Buffer empty_buffer(self)
    cdef Matcher matcher_for(self, Arena arena)
    cdef int set_scope(self, Arena arena, int origin) except -1
    cpdef bint is_in_template(self) except -1
    cpdef deliver(self, object record)
    cdef int count_step(self) except -1

@cython.locals(bits=int)
cdef bint is_open(View view) except -1
