cimport cython
from streamx.core.records cimport content, flags
from streamx.core.records.arena cimport DocumentInfo, Arena
from streamx.core.syntax cimport tags

cdef Py_ssize_t _MOST_URLS

cdef bint may_gain_attributes(Arena arena, int node) noexcept
@cython.locals(has_own=bint, added=dict)
cdef bint complete_attributes(Arena arena, int node, object sought, long long now) except -1
cdef dict added_to(Arena arena, int node)
@cython.locals(is_html=bint)
cdef complete_roots(Arena arena, int document)
cdef note_attributes(DocumentInfo info, int name, dict values)
cdef str base_href(DocumentInfo info, object url, object page_url)
cdef note_base(DocumentInfo info, str href, object line)
cdef bint _changes_any(str href, list resolved) except -1
@cython.locals(has_noted_all=bint)
cdef bint is_base_final(DocumentInfo info) except -1
