cimport cython
from streamx.core.base cimport lock
from streamx.core.dispatch cimport states
from streamx.core.dispatch.feeds cimport Feed
from streamx.core.dispatch.program cimport Step
from streamx.core.nodes cimport node as nodes
from streamx.core.nodes cimport splice
from streamx.core.records cimport content, flags, kinds, late_tags, namespaces, transfer, unwrapping
from streamx.core.records cimport arena as arenas
from streamx.core.records.arena cimport Arena, View
from streamx.core.records.attribute_edits cimport AttributeEdit

cdef object _DROP, _UNWRAP, _STOP

@cython.final
cdef class Caller:
    cdef Arena _arena
    cdef bint _transforms, refuses_none, stopped, outlasts_stop, is_muted
    cdef object refusal
    cdef Feed feed
    cdef Py_ssize_t calls
    cdef int next_offered
    cdef dict replacements
    cdef list functions
    cdef Step _running
    cdef View _running_view
    cdef int _running_for

    cdef int set_up(self, Arena arena, list functions, bint transforms) except -1
    @cython.locals(step=Step)
    cdef int announce(self, tuple steps) except -1
    cdef inline bint stops(self, Step step, object result) noexcept
    cdef inline int count_call(self) except -1
    cdef inline object call(self, Step step, int node, object first, object second, object third)
    cdef int feed_text(self, Step step, int node) except -1
    @cython.locals(view=View, arena=Arena)
    cdef add_note(self, object error)
    cdef _call(self, Step step, View view)
    @cython.locals(step=Step, outcome=int)
    cdef int open(self, int node, tuple steps) except -1
    @cython.locals(edit=AttributeEdit)
    cdef int _edit_attributes(self, int node, Step step) except -1
    @cython.locals(holder=int)
    cdef int _open(self, int node, Step step) except -1
    @cython.locals(step=Step)
    cdef notify(self, int node, tuple steps)
    cdef offer(self, int node, tuple steps, Py_ssize_t first, bint is_read_later)
    cdef int _offer_each(self, int node, int end, int kind, tuple steps, Py_ssize_t first) except -1
    @cython.locals(view=View, in_place=bint)
    cdef int _apply(self, int node, Step step, bint is_read_later) except -1
    @cython.locals(is_root=bint)
    cdef int _check_not_forgotten(self, Step step, View view, int parent) except -1
    cdef _forgotten(self, Step step, View view, str result, str reason)
    @cython.locals(owner=object, is_element=bint)
    cdef list _items(self, Step step, View view, object result)
    cdef int _check_whole(self, Step step, View view) except -1
