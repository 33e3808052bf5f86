cimport cython
from streamx.core.base cimport memory
from streamx.core.records.input cimport Input

cdef Py_ssize_t _LONGEST_STEP, _LONGEST_CHARACTER, _MOST_GROWTH

@cython.final
cdef class Place:
    cdef readonly Py_ssize_t offset, position
    cdef readonly int state

@cython.locals(place=Place)
cdef Place _place(Py_ssize_t offset, Py_ssize_t position, int state)

@cython.final
cdef class Original:
    cdef Input _bytes
    cdef bint _is_whole, _keeps_bytes
    cdef public bint is_text, is_declared
    cdef public str encoding, xml_label
    cdef public bytes mark
    cdef public Py_ssize_t ascii_size
    cdef object _decoder
    cdef list _places, _offsets

    cdef int set_up(self, bint keeps_bytes) except -1
    cdef take_text(self, bint has_mark)
    cpdef choose(self, str encoding)
    cpdef append(self, bytes chunk, bint is_last)
    cpdef Py_ssize_t size(self) noexcept
    cpdef bytes between(self, Py_ssize_t start, Py_ssize_t end)
    @cython.locals(place=Place)
    cpdef Place locate(self, Py_ssize_t offset, Input text)
    cdef int _remember(self, Place place) except -1
    cdef Place _skip_ascii(self, Place place, Py_ssize_t offset, Input text, Input original)
    @cython.locals(utf8=bytes, is_last=bint)
    cdef Place _decode_up_to(self, Place place, Py_ssize_t offset)
    cdef Py_ssize_t _size_of(self, str excess) except -1
    @cython.locals(place=Place)
    cdef forget_before(self, Py_ssize_t offset, Input text)
