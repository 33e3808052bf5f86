cimport cython
from streamx.core.base cimport memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.frontends.xml cimport xml_chars
from streamx.core.frontends.xml.reporter cimport Reporter
from streamx.core.syntax cimport text

@cython.final
cdef class References:
    cdef Reporter _reporter
    cdef Py_ssize_t _max_token
    cdef bytes text
    cdef bint is_entity, _declares_html_entities
    cdef int _number
    cdef object _entities
    cdef dict _texts, _sizes

    cdef use(self, object entities, bint declares_html_entities)
    @cython.locals(is_same=bint)
    cdef Py_ssize_t skip_plain(self, Data data, Py_ssize_t at, Py_ssize_t end) noexcept
    @cython.locals(is_open=bint, base=int, number=int, at=Py_ssize_t, digits=Py_ssize_t)
    cdef Py_ssize_t _read_number(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef Py_ssize_t read(self, Data data, Py_ssize_t at, Py_ssize_t end, bint may_grow) except -1
    @cython.locals(number=int)
    cdef Py_ssize_t _read_character(
        self, Data data, Py_ssize_t at, Py_ssize_t after, Py_ssize_t end, bint may_grow
    ) except -1
    @cython.locals(size=cython.longlong, read=cython.longlong)
    cdef _read_entity(self, Data data, Py_ssize_t at, Py_ssize_t after)
    cdef object _measure(self, bytes reference, Py_ssize_t at)
    @cython.locals(after=Py_ssize_t)
    cdef int write_value(self, Buffer out, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(is_pair=bint)
    cdef Py_ssize_t _write_replacement(
        self, Buffer out, Data data, Py_ssize_t at, Py_ssize_t end
    ) except -1
