cimport cython
from streamx.core.base cimport memory
from streamx.core.dispatch cimport states
from streamx.core.selectors cimport ops, simple
from streamx.core.selectors.index cimport Index, Subject
from streamx.core.selectors.model cimport Test
from streamx.core.selectors.tracker cimport Tracker
from streamx.core.records cimport flags, follower, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.syntax cimport tags
from streamx.core.syntax.screen cimport Screen

@cython.final
cdef class Step:
    cdef readonly object key, action
    cdef readonly Py_ssize_t slot
    cdef readonly int moment
    cdef public int holder
    cdef public bint feeds
    cdef readonly bint is_action, watches

@cython.final
cdef class StepTable:
    cdef readonly list selected
    cdef readonly dict general

@cython.final
cdef class Plan:
    cdef object __weakref__
    cdef tuple opening, closing, ending
    cdef bint ends_dropped
    cdef int holders, omits

@cython.final
cdef class Program:
    cdef object _older_plans
    cdef list _tables, _steps, _steps_of_key, _plan_of_key, _plan_of_pair
    cdef bint _are_events, has_leaf_steps, has_functions, names_base, needs_only_tables, only_feeds_leaves
    cdef tuple feed_slots
    cdef bint collapses, only_edits_attributes
    cdef tuple text, comment, source, cdata, instruction, doctype, start_document, end_document
    cdef Index index
    cdef Screen screen
    cdef int content_flags
    cdef dict _plans
    cdef Plan _unmatched
    cdef object _block, _xml_block, _pair_block
    cdef int* _second_of_key
    cdef int* flags_by_name
    cdef int* flags_in_xml

    @cython.locals(table=StepTable)
    cdef tuple _general(self, str name, str otherwise=*)
    @cython.locals(subject=Subject, step=Step, everywhere=int, bits=int, name=int)
    cdef int _set_flags_by_name(self) except -1
    cdef str key_of(self, Subject subject)
    @cython.locals(is_source=bint)
    cdef tuple steps_for_leaf(self, Arena arena, int node)
    cdef Plan plan_for(self, Tracker tracker)
    @cython.locals(table=StepTable)
    cdef Plan _add_plan(self, tuple keys)
    cdef Plan _make_plan(self, tuple keys)

@cython.final
cdef class Binding:
    cdef Program program
    cdef list functions

@cython.locals(binding=Binding)
cdef Binding bind(Program program, list functions)
cdef int _xml_slot_of(bytes name) except -1
