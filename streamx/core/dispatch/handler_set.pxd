cimport cython
from streamx.core.dispatch cimport actions, states
from streamx.core.dispatch cimport program as programs
from streamx.core.dispatch.actions cimport Wrapped
from streamx.core.dispatch.program cimport Binding, Program, Step, StepTable
from streamx.core.records.attribute_edits cimport AttributeEdit

cdef object _DROP, _UNWRAP, _OMIT, _COLLAPSE, FunctionType, MethodType, partial
cdef dict _programs

cdef class HandlerSet:
    cdef list _dicts, _bindings

cpdef Binding compile_for_nodes(object handlers, object use_dot_names)
cpdef Binding compile_for_events(object handlers, object branches, object use_dot_names)
cpdef Binding compile_for_select(object selector)
cpdef Binding compile_for_start_tags(object selector)
@cython.locals(whole=HandlerSet, binding=Binding, by_key=dict, program=Program)
cdef Binding _compile_or_recall(object handlers, object use_dot_names, bint are_events)
cdef int _traits_of(object handler) except -5
cdef Binding _compile(object handlers, object branches, object use_dot_names, bint are_events)
cdef bint _is_action(object handler) noexcept
cdef bint _never_runs(object function) except -1
@cython.locals(wrapped=Wrapped)
cdef _function_of(object handler)
@cython.locals(wrapped=Wrapped)
cdef bint _watches(object handler) noexcept
@cython.locals(wrapped=Wrapped)
cdef int _moment_of(object handler) noexcept
@cython.locals(named=int, fewest=int, most=int)
cdef int _counts_taken(object function) except -1
@cython.locals(whole=HandlerSet)
cdef list _read(object handlers, object use_dot_names)
