cimport cython
from streamx.core.base cimport buffer, lock, memory
from streamx.core.base.options cimport Options
from streamx.core.dispatch.cursor cimport Cursor
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.rewriter cimport Writer
from streamx.core.dispatch cimport look_ahead
from streamx.core.dispatch.look_ahead cimport LookAhead
from streamx.core.frontends cimport choice, sniffing
from streamx.core.frontends.front_end cimport FrontEnd
from streamx.core.nodes cimport node as nodes
from streamx.core.nodes cimport splice
from streamx.core.nodes.node cimport Document
from streamx.core.records cimport flags, late_tags, sizes, transfer
from streamx.core.records.follower cimport Follower
from streamx.core.records.arena cimport DocumentInfo, Arena

cdef Py_ssize_t _PIECE, _ALWAYS_RELEASED
cdef FrontEnd _RETIRED

@cython.final
cdef class Session:
    cdef Arena _arena
    cdef int _document
    cdef long long _max_held
    cdef Cursor _cursor
    cdef Writer _writer
    cdef FrontEnd _front_end
    cdef sniffing.Sniffer _sniffer
    cdef Binding _binding
    cdef Options _options
    cdef LookAhead _look_ahead
    cdef object _source, _chunk, _fault, _output
    cdef Py_ssize_t _taken
    cdef Document _result
    cdef bint _keep_tree, _is_fragment, _has_started, _has_content, _is_text, _is_running
    cdef bint _has_given_up, _is_ending, _owes_end, _is_closed
    cdef readonly bint stopped, has_failed

    @cython.locals(info=DocumentInfo, arena=Arena, follower=Follower)
    cdef set_up(self, object source, Binding binding, Options options, bint keep_tree, object output)
    cpdef feed(self, object chunk)
    cpdef Document close(self)
    cpdef hand_over(self, object result)
    cdef bint _is_unconfirmed(self, Cursor cursor) except -1
    cpdef list take_matches(self)
    cpdef str take_text(self)
    cpdef push(self, object chunk)
    cdef _sniff(self, sniffing.Sniffer sniffer, object chunk)
    cdef _take(self, object chunk)
    cpdef push_end(self)
    cdef _check_usable(self)
    cpdef bint advance(self) except -1
    cdef bint _advance(self) except -1
    cdef _flush(self, bint is_idle)
    cdef bint _work(self) except -1
    cdef bint _build(self, Cursor cursor) except -1
    cdef bint _push_piece(self) except -1
    @cython.locals(front_end=FrontEnd)
    cdef _finish(self)
    cdef Document _finished_document(self)
    cpdef abandon(self)
    cdef _end_where_interrupted(self)
    cdef _release_all(self)
    cdef _let_go(self)

@cython.locals(session=Session)
cpdef Session new_session(object source, Binding binding, Options options, bint keep_tree, object output)
