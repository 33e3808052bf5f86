cimport cython
from streamx.base cimport buffer, memory
from streamx.dispatch.cursor cimport Cursor
from streamx.dispatch.program cimport Program
from streamx.nodes cimport node as nodes
from streamx.nodes cimport splice
from streamx.nodes.node cimport Document
from streamx.source.decoder cimport Decoder
from streamx.store cimport transfer
from streamx.store.follower cimport Follower
from streamx.store.store cimport DocumentInfo, Store
from streamx.tree.builder cimport TreeBuilder

cdef Py_ssize_t _BATCH, _STEP, _RECORD_BYTES

@cython.final
cdef class Session:
    cdef Store _store
    cdef int _document
    cdef long long _max_held
    cdef Program _program
    cdef Cursor _cursor
    cdef TreeBuilder _builder
    cdef Decoder _decoder
    cdef Document _result
    cdef bint _keep_tree, _is_fragment, _has_started, _has_content, _is_text, _is_running
    cdef bint _is_closed, _has_failed
    cdef readonly bint stopped

    cdef _advance(self, object chunk, bint final)
    cdef _read(self, object chunk, bint final)
    cdef _read_chunk(self, object chunk, bint final)
    @cython.locals(start=Py_ssize_t, step=Py_ssize_t)
    cdef _read_text(self, object text)
    cdef _decode(self, bytes chunk, bint final)
    cdef _discard_old_input(self)
    cdef _build(self, bint final)
    cdef _finish(self)
    cdef Document _finished_document(self)
    cpdef abandon(self)
    cdef _release_all(self)
    cdef _let_go(self)
