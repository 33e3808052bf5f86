cimport cython
from streamx.core.base cimport lock
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport cursor as cursors
from streamx.core.dispatch.cursor cimport Cursor
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch cimport buffer_limit, states
from streamx.core.dispatch.pieces cimport Pieces
from streamx.core.dispatch.sinks.sink cimport Sink
from streamx.core.dispatch.late cimport look_ahead
from streamx.core.dispatch.late.look_ahead cimport LookAhead
from streamx.core.frontends cimport choice, sniffing
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.frontends.parsed_tree cimport ParsedTreeFrontEnd
from streamx.core.nodes cimport node as nodes
from streamx.core.nodes cimport splice
from streamx.core.nodes.node cimport Document
from streamx.core.records cimport flags, late_tags, sizes, transfer
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport DocumentInfo, Arena, View

cdef int _QUICK_ROUNDS
cdef FrontEnd _RETIRED

@cython.final
cdef class Session:
    cdef Arena _arena
    cdef int _document
    cdef object _source, _fault
    cdef Binding _binding
    cdef Options _options
    cdef Sink _sink
    cdef Cursor _cursor
    cdef LookAhead _look_ahead
    cdef FrontEnd _front_end
    cdef sniffing.Sniffer _sniffer
    cdef Pieces _pieces
    cdef Document _result
    cdef bint _keeps_tree, _has_started, _has_content, _is_text, _is_running
    cdef bint _has_given_up, _is_ending, _owes_end, _is_closed
    cdef long long _rounds
    cdef readonly bint stopped, has_failed

    @cython.locals(info=DocumentInfo, arena=Arena, follower=Follower, cursor=Cursor)
    cdef int set_up(self, object source, Binding binding, Options options, Sink sink) except -1
    cpdef feed(self, object chunk)
    cpdef Document close(self)
    cpdef push(self, object chunk)
    cdef _sniff(self, sniffing.Sniffer sniffer, object chunk)
    cpdef push_end(self)
    cpdef hand_over(self, object result)
    @cython.locals(is_foreseen=bint, notices_strays=bint)
    cdef bint _may_be_overturned(self) except -1
    cpdef list take_results(self)
    cdef int _check_usable(self) except -1
    cpdef bint advance(self) except -1
    @cython.locals(cursor=Cursor)
    cdef bint _advance(self) except -1
    cdef int _flush(self, bint is_idle) except -1
    cdef bint _build_and_walk(self, Cursor cursor, Sink sink) except -1
    cdef int _check_buffer(self, Cursor cursor, Sink sink) except -1
    cdef bint _build_up_to_fault(self, Cursor cursor) except -1
    @cython.locals(is_short=bint, is_last=bint)
    cdef bint _build(self) except -1
    cdef int _give_way(self) except -1
    @cython.locals(front_end=FrontEnd)
    cdef int _finish(self) except -1
    cdef Document _finished_document(self)
    cpdef abandon(self)
    cdef _leave_nodes_in_place(self)
    cdef _end_where_interrupted(self)
    cdef int _release_all(self) except -1
    cdef int _let_go(self) except -1

@cython.locals(session=Session)
cpdef Session new_session(object source, Binding binding, Options options, Sink sink)
