cimport cython
from streamx.core.base cimport buffer
from streamx.core.base.buffer cimport Buffer
from streamx.core.selectors.matcher cimport Matcher
from streamx.core.records cimport flags, kinds
from streamx.core.records.arena cimport DocumentInfo, Arena, View

cdef object _STOP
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
    cdef public bint stopped
    cdef public View last_template
    cdef Matcher _matcher
    cdef Py_ssize_t depth, _steps, attribute_end
    cdef int attribute_owner
    cdef Buffer _buffer

    cpdef reset(self)
    cdef void begin_attributes(self) noexcept
    cdef Buffer empty_buffer(self)
    cdef Matcher matcher_for(self, Arena arena)
    cdef set_scope(self, Arena arena, int origin)
    cpdef bint is_in_template(self) except -1
    cpdef deliver(self, object record)
    cdef count_step(self)

@cython.locals(bits=int)
cdef bint is_open(View view) except -1
