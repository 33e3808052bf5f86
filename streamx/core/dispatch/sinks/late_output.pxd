cimport cython
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags

@cython.locals(is_table_out=bint)
cdef bint stays_in_table(Sink sink, Frame table, Frame detour) except -1
cdef leave_open_from(Sink sink, int formatting)
cpdef set copies_around(Arena arena, int block, int heir)
