cimport cython
from streamx.core.base cimport buffer, memory
from streamx.core.base.options cimport Options
from streamx.core.frontends cimport leading_text, xhtml_signs
from streamx.core.frontends.prolog cimport Prolog
from streamx.core.source cimport decoder

cdef Py_ssize_t _FIRST_LOOK, _LONGEST_PROLOG, _SEARCHED_FOR_SIGNS, _LONGEST_TRIAL, _SHORTEST_TRIAL
cdef str _HTML, _XHTML, _XML
cdef bytes _XHTML_NAMESPACE
cdef frozenset _XML_ROOTS, _HTML_NAMES, _PAGE_PARTS, _WIDE

@cython.final
cdef class Sniffer:
    cdef Options _options
    cdef Prolog _prolog
    cdef str _served_as, _label
    cdef object held
    cdef list _later
    cdef bytes _data, _text
    cdef Py_ssize_t _size, _seen, _needed
    cdef bint _is_text, _is_whole

    cdef set_up(self, Options options)
    @cython.locals(is_borrowed=bint)
    cdef str feed(self, object chunk)
    cdef str finish(self)
    @cython.locals(is_all=bint)
    cdef str _look(self, bint is_final)
    @cython.locals(is_read=bint, starts_with_text=bint)
    cdef str _choose(self, bytes data, bint is_whole)
    @cython.locals(is_labelled_wide=bint)
    cdef _narrow(self)
    @cython.locals(has_namespace=bint, claims_xhtml=bint)
    cdef str _for_page(self)
    @cython.locals(has_namespace=bint, is_named=bint, is_html_name=bint, is_declared=bint, is_file=bint, is_foreign=bint)
    cdef str _for_other(self, bytes root)
    cdef str _try(self, str parser, bint allows_repairs=*)
    cdef Py_ssize_t _trial_size(self) noexcept
    cdef str _wait(self)

@cython.locals(is_lower=bint)
cdef bytes _lower(bytes name)
@cython.locals(sniffer=Sniffer)
cdef Sniffer sniffer_for(Options options)
@cython.locals(sniffer=Sniffer)
cpdef tuple choose_parser(object chunks, Options options)
