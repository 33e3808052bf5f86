cimport cython
from streamx.core.base cimport layout, memory
from streamx.core.records cimport origin_bits
from streamx.core.records.input cimport Input

cdef int _LARGEST_ID
cdef list _NO_GAPS

@cython.final
cdef class Gap:
    cdef Py_ssize_t begin, end
    cdef int kind, owner, parent
    cdef bint is_claimed

@cython.final
cdef class Origins:
    cdef Input source
    cdef object _block, original
    cdef layout.Origin* rows
    cdef Py_ssize_t _capacity, covered, first_closer, head_end, mode_at
    cdef int _last_id, mode
    cdef bint has_doctype, keeps_shape, has_fragile_gaps, has_crowding
    cdef dict _displaced, _before_displaced, parsed_attributes
    cdef list gaps, _leftovers_from, _all_leftovers
    cdef tuple leftovers

    cdef inline int _add(self, int node, Py_ssize_t begin, Py_ssize_t end, int bits) except -1
    cdef int add(self, int node, int parent, int before, Py_ssize_t begin, Py_ssize_t end, int bits) except -1
    cdef void link(self, int node, int parent, int before) noexcept
    cdef void unlink(self, int node, int parent, int following) noexcept
    cdef void open(self, int node) noexcept
    cdef void close(self, int node, Py_ssize_t begin, Py_ssize_t end) noexcept
    cdef move(self, int node, int target)
    cdef int add_copy(self, int node, Origins other, int model, Py_ssize_t shift) except -1
    cdef void take_from_fold(self, int node, int fold, bint is_last) noexcept
    cdef int cover(self, Py_ssize_t begin, Py_ssize_t end, int parent) except -1
    cdef Gap add_gap(self, Py_ssize_t begin, Py_ssize_t end, int kind, int owner)
    @cython.locals(gap=Gap)
    cdef pass_closers(self, Py_ssize_t offset)
    cdef Gap displace(self, int node, Py_ssize_t begin, Py_ssize_t end, bint is_leaf)
    cdef bint follows(self, int previous, int expected) except -1
    @cython.locals(gap=Gap)
    cdef claim(self, int node)
    @cython.locals(last=Gap)
    cdef Py_ssize_t displaced_end(self, int node) except -1
    @cython.locals(gap=Gap)
    cdef Py_ssize_t first_unclaimed(self, Py_ssize_t begin, Py_ssize_t end) except -1
    @cython.locals(first=Gap)
    cdef bint is_claimed(self, int node) except -1
    @cython.locals(gap=Gap)
    cdef set_claims(self, Py_ssize_t begin, Py_ssize_t end, bint is_claimed)
    cdef list gaps_in(self, Py_ssize_t begin, Py_ssize_t end)
    @cython.locals(low=Py_ssize_t, high=Py_ssize_t, gap=Gap)
    cdef Py_ssize_t _gaps_before(self, Py_ssize_t offset) except -1
    cdef set_leftovers(self, Py_ssize_t offset, tuple leftovers)
    @cython.locals(at=Py_ssize_t)
    cdef tuple leftovers_at(self, Py_ssize_t offset)
    @cython.locals(count=Py_ssize_t)
    cdef forget_before(self, Py_ssize_t offset)
    cdef bytes bytes_at(self, Py_ssize_t begin, Py_ssize_t end)
    cdef int byte_at(self, Py_ssize_t offset) except -1
    cdef Py_ssize_t length(self) noexcept
    cdef int check_kept(self, Py_ssize_t begin, Py_ssize_t end) except -1
    cdef int add_between(
        self, int node, int parent, int before, Py_ssize_t begin, Py_ssize_t end, int bits
    ) except -1
