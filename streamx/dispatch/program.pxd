cimport cython
from streamx.base cimport memory
from streamx.store cimport content, flags
from streamx.store.store cimport Store
from streamx.syntax cimport tags

@cython.final
cdef class Step:
    cdef readonly object key, action, function
    cdef readonly bint at_open, watches

@cython.final
cdef class StepTable:
    cdef readonly list named
    cdef readonly dict general

@cython.final
cdef class Plan:
    cdef tuple opening, closing

@cython.final
cdef class Program:
    cdef readonly list tables
    cdef list plans
    cdef tuple text, comment, source, instruction, doctype, start_document, end_document
    cdef bint wants_all
    cdef object _block, _wanted_block
    cdef int* _plan_by_name
    cdef int* wanted
    cdef dict _plan_by_label

    @cython.locals(table=StepTable)
    cdef tuple _general(self, str name)
    @cython.locals(table=StepTable, number=int)
    cdef _fill_tables(self)
    @cython.locals(table=StepTable)
    cdef int _add_plan(self, str label) except -1
    cdef int _wants(self, int index) except -1
    cdef Plan plan(self, int index)
    cdef int plan_for(self, Store store, int node) except -1
