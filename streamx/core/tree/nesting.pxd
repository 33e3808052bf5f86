cimport cython
from streamx.core.base cimport memory
from streamx.core.syntax cimport tags
from streamx.core.tree cimport groups, hazards

cdef int* _TABLE

cdef int hazards_of(int name) noexcept
cdef int syntax_of(int name) noexcept
cdef int inside(int name, int around) noexcept
cdef bint implies_end_of(int current, int name, int around) noexcept
cdef bint shields_nothing(int name, int parent) noexcept
cdef void _change_inside(int name, int ended, int begun) noexcept
cdef _fill_by_group(int name, int bits)
cdef void _add_own_hazard(int name, int hazard) noexcept
