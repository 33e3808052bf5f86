cimport cython
from streamx.core.base cimport memory
from streamx.core.base.memory cimport Data
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.records cimport content
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Origins
from streamx.core.syntax cimport attributes, forms, text
from streamx.core.syntax.attributes cimport AttributeScanner

@cython.final
cdef class TagEditor:
    cdef Arena _arena
    cdef Origins _origins
    cdef AttributeScanner _old, _new
    cdef bint _is_xml, has_made_non_ascii
    cdef int _node

    cdef bint can_write(self, int node) except -1
    @cython.locals(name_end=Py_ssize_t)
    cdef write_as(self, Patch patch, int node, Py_ssize_t begin, Py_ssize_t end, dict supplied)
    cdef write_renamed(self, Patch patch, int node, dict supplied)
    @cython.locals(
        done=Py_ssize_t, after=Py_ssize_t, kept=Py_ssize_t,
        adds_first=bint, has_new=bint, is_bare=bint, lacks_value=bint, has_value=bint,
    )
    cdef int _write_attributes(self, Patch patch, Py_ssize_t start, Py_ssize_t end, dict supplied) except -1
    @cython.locals(added=Py_ssize_t, is_kept=bint)
    cdef bint _ends_in_code(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int write(self, Patch patch, int node, dict supplied) except -1
    @cython.locals(after=Py_ssize_t)
    cdef bint _only_appends(self, Data data, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef inline bint _next_new(self) noexcept
    cdef str _new_name(self)
    cdef str _new_value(self)
    @cython.locals(old=AttributeScanner, edited=AttributeScanner)
    cdef bint _has_same_name(self, Data data) except -1
    @cython.locals(old=AttributeScanner, edited=AttributeScanner)
    cdef bint _has_same_value(self, Data data, dict parsed) except -1
    @cython.locals(name=bytes)
    cdef bint _append(self, Patch patch, dict supplied) except -1
    @cython.locals(value=str, mark=str)
    cdef bint _write_value(self, Patch patch, int quote) except -1

cdef bint _is_plain(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef bint _is_plain_ascii(Data data, Py_ssize_t start, Py_ssize_t end) noexcept
cdef dict attributes_in(bytes tag, int form)
