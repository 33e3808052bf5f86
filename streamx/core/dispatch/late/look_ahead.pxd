cimport cython
from streamx.core.base cimport lock, memory
from streamx.core.base.options cimport Options
from streamx.core.dispatch.pieces cimport Pieces
from streamx.core.dispatch.program cimport Program
from streamx.core.dispatch.late.scout cimport Scout
from streamx.core.records.foresight cimport Foresight
from streamx.core.syntax cimport tags
from streamx.core.syntax.skimming cimport PageTags, Skimmer, Strays

cdef Py_ssize_t _SMALL
cdef long long _FOR_EVER

cdef class LookAhead(Foresight):
    cdef object _source
    cdef Options _options
    cdef Program _program
    cdef bint _notices_any_stray
    cdef bytes _encoded
    cdef PageTags _page_tags
    cdef Strays _strays
    cdef dict _repairs, _added

    cdef set_up(self, object source, Options options, Program program, bint notices_any_stray)
    cdef take_encoded(self, object text, bytes encoded)
    cdef long long last_repair(self, long long opened_at, bint is_table, str encoding) except -2
    @cython.locals(strays=Strays)
    cdef bint _may_have_strays(self, long long opened_at, str encoding) except -1
    @cython.locals(until=cython.longlong, last=cython.longlong, found=PageTags)
    cdef dict added_attributes(self, int name, bint has_own, long long now, str encoding)
    @cython.locals(until=cython.longlong, found=PageTags)
    cdef str base_href(self, str encoding)
    @cython.locals(page_tags=PageTags)
    cdef PageTags _skimmed_page_tags(self)
    @cython.locals(whole=object)
    cdef _skim(self, Skimmer skimmer)
    @cython.locals(scout=Scout, is_text=bint)
    cdef Scout _scout(self, long long until, bint seeks_base)
    @cython.locals(pieces=Pieces)
    cdef Pieces _new_pieces(self)
    cpdef bint is_small(self) except -1

cdef bint _can_skim(str encoding) except -1
cdef long long _latest_offset(long long raw, str encoding) except? -2
@cython.locals(look_ahead=LookAhead)
cdef LookAhead for_source(object source, Options options, Program program, bint notices_any_stray)
