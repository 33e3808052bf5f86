cimport cython
from streamx.core.dispatch.caller cimport Caller
from streamx.core.dispatch.program cimport Step
from streamx.core.records cimport content, kinds
from streamx.core.records.arena cimport Arena

@cython.locals(step=Step)
cdef fire(Caller caller, Arena arena, int node, tuple steps, bint is_end)
