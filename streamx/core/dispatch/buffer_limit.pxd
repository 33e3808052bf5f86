from streamx.core.dispatch.cursor cimport Cursor
from streamx.core.dispatch.frames cimport Frame
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.records cimport content, flags, kinds
from streamx.core.records.arena cimport Arena

cdef Py_ssize_t held(Arena arena, Cursor cursor, Sink sink) except -1
cdef error(Arena arena, Cursor cursor, object limit, object line)
