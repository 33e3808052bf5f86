cimport cython
from streamx.core.records cimport flags, kinds, origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Origins
from streamx.core.syntax cimport forms, tags

cdef int insert(Arena arena, int parent, int before, Py_ssize_t start, Py_ssize_t end) except -1
@cython.locals(is_in_table=bint, name=int)
cdef int bits_of_text_in(Arena arena, int parent) noexcept
@cython.locals(position=Py_ssize_t, begin=Py_ssize_t, child=int)
cdef int fill(Arena arena, Origins origins, int parent, Py_ssize_t end) except -1
