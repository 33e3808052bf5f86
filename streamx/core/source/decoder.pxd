cimport cython
from streamx.core.base cimport memory
from streamx.core.base.options cimport Options
from streamx.core.source cimport declarations
from streamx.core.source.original cimport Original
from streamx.core.source.transcoding cimport Transcoder
from streamx.core.source.declarations cimport MetaSearch
from streamx.core.records.arena cimport DocumentInfo
from streamx.core.syntax.tokenizer cimport Tokenizer

cdef Py_ssize_t LOOKAHEAD, _PRESCAN, _CONTEXT, _STEP

cdef str labelled_encoding(Options options)

@cython.final
cdef class Decoder:
    cdef DocumentInfo _info
    cdef str _transport, _declared
    cdef Tokenizer _tokenizer
    cdef Original original
    cdef bint _has_started, _is_chosen, _final, _is_past_ascii
    cdef Transcoder _transcoder
    cdef MetaSearch _search
    cdef list _held
    cdef bytes _first_bytes, _last_bytes, _chunk
    cdef object data
    cdef Py_ssize_t _held_size, _position, start, end

    cdef int set_up(self, DocumentInfo info, Options options) except -1
    cdef bint on_meta(self) except -1
    cdef bint _starts_unmarked(self) noexcept
    cdef take_text(self)
    cdef bint declare(self, str name) except -1
    cdef push(self, bytes chunk, bint final)
    cdef int push_ascii(self, str text, bint final) except -1
    cdef bint next(self) except -1
    @cython.locals(is_idle=bint)
    cdef bint has_given_all(self) except -1
    cdef bint _read_mark(self) except -1
    @cython.locals(mark=bytes)
    cdef bint _take_mark(self) except -1
    @cython.locals(is_all_read=bint)
    cdef _choose(self, str name)
    cdef bint _emit(self, object data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef bint _pass_ascii(self) except -1
    cdef bint _try_to_choose(self) except -1
    @cython.locals(is_full=bint)
    cdef str _look_ahead(self)
    cdef str _declared_in(self, bytes ahead)
    @cython.locals(is_last=bint)
    cdef bint _pass_decoded(self) except -1
