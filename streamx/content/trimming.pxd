cimport cython
from streamx.content cimport element_kinds, page_index, sentences
from streamx.content.line_reader cimport Line
from streamx.core.syntax cimport tags

cdef Py_ssize_t _SHORTEST_POINTER, _LONGEST_TEASER, _MOST_CLOSING_SENTENCES, _LONGEST_LABEL
cdef Py_ssize_t _LONGEST_STOCK_LABEL, _LONGEST_SIGN_OFF, _FEWEST_BEFORE_SIGN_OFF
cdef double _MOSTLY, _CLOSING_SHARE

@cython.locals(kept=list, start=Py_ssize_t, end=Py_ssize_t, last=Py_ssize_t)
cpdef list trim(list lines)
@cython.locals(end=Py_ssize_t)
cpdef list without_last_labels(list lines)
cpdef bint is_firm(Line line) except -1
cdef bint _is_stray(Line line) except -1
cdef bint _is_stock_line(Line line) except -1
cdef bint _leads_in(Line line) except -1
cdef bint _goes_on(Line line) except -1
@cython.locals(line=Line, room=double, at=Py_ssize_t, end=Py_ssize_t, passed=Py_ssize_t)
cdef list _without_closing_part(list lines)
@cython.locals(text=str, phrase=str)
cdef bint _is_sign_off(Line line) except -1
@cython.locals(line=Line, at=Py_ssize_t, end=Py_ssize_t, count=Py_ssize_t)
cdef list _without_teasers(list lines)
@cython.locals(line=Line, end=Py_ssize_t, size=Py_ssize_t, linked=Py_ssize_t)
cdef list _without_last_links(list lines)
cdef bint _is_label(Line line) except -1
@cython.locals(is_item=bint)
cdef bint _is_link(Line line) noexcept
@cython.locals(unlinked=Py_ssize_t)
cdef bint _is_pointer(Line line) except -1
