cimport cython
from streamx.dispatch.caller cimport Caller
from streamx.dispatch.program cimport Step
from streamx.store cimport content, kinds
from streamx.store.store cimport Store

@cython.locals(step=Step)
cdef fire(Caller caller, Store store, int node, tuple steps, bint is_end)
