cimport cython
from streamx.core.dispatch.lossless.implied_tags cimport ImpliedTags
from streamx.core.dispatch.lossless.patches cimport Patch
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.records cimport origin_bits
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.syntax cimport tags

@cython.locals(gap=Gap)
cdef list only_text_gaps(Origins origins, int table)

@cython.final
cdef class StrayTextWriter:
    cdef Origins _origins
    cdef Path _path
    cdef ImpliedTags _implied
    cdef list waiting
    cdef Py_ssize_t _written_to

    cdef add(self, Gap gap)
    @cython.locals(gap=Gap, due=list, kept=list)
    cdef write(self, Patch patch)
    cdef bint is_last_in(self, Patch patch) except -1
