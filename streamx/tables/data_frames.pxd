cimport cython
from streamx.tables.whole_tables cimport WholeTable

cdef dict _TRUTHS

@cython.final
cdef class FrameBuilder:
    cdef object _pandas, _numpy, _arrow, _string_type
    cdef bint _takes_blocks

    cpdef frame_of(self, WholeTable table, bint is_typed, object usual_mark)
    cdef _joined(self, tuple pieces, bint is_typed)
    @cython.locals(is_flat=bint, text_places=list)
    cdef _from_blocks(self, tuple labels, list values)
    cdef _numbered(self, object count)
    cdef _levels(self, tuple labels)
    cdef _as_strings(self, list texts)

@cython.locals(is_flat=bint)
cdef tuple _labels(list header_rows)
@cython.locals(is_flat=bint)
cdef tuple _distinct_labels(list header_rows)
