cimport cython
from streamx.core.dispatch.lossless cimport patches, probing
from streamx.core.dispatch.lossless.patches cimport Patch, Piece
from streamx.core.dispatch.lossless.path cimport Path
from streamx.core.records cimport origin_bits
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins

@cython.final
cdef class Rebuilder:
    cdef Arena _arena
    cdef Origins _origins
    cdef Path _path
    cdef Patch patch
    cdef Py_ssize_t position, _hidden_before
    cdef set _settled, _passed
    cdef list implied, _closers, _moved_closers
    cdef list _repeated_tags
    cdef bint is_quirky, _moves_closers, _is_after_body

    cdef begin(self, Patch patch, Py_ssize_t position, list implied)
    @cython.locals(gap=Gap)
    cdef absorb(self, Py_ssize_t begin, Py_ssize_t end)
    cdef bint has_closers(self) except -1
    cdef close_leftovers(self)
    cdef discard(self)
    cdef before_flush(self)
    @cython.locals(gap=Gap)
    cdef skip_to(self, Py_ssize_t offset)
    @cython.locals(gap=Gap)
    cdef _copy_ignored_space(self)
    cdef before_source(self, Py_ssize_t begin, Py_ssize_t end, bytes probe, bint is_in_order)
    cdef before_new(self, bytes probe)
    cdef before_end(self, bytes tag)
    cdef finish(self, bint is_stopped, set rewritten_roots)
    cdef _leave_after_body(self, bytes probe)
    @cython.locals(gap=Gap)
    cdef _write_between(self, list gaps, Py_ssize_t begin, bytes probe)
    @cython.locals(gap=Gap)
    cdef list _harmless(self, list gaps, Py_ssize_t begin)
    cdef _copy_late_stray(self, Gap gap)
    cdef bint _is_ignored(self, Gap gap) except -1
    cdef _write_closer(self, Gap gap)
    @cython.locals(piece=Piece)
    cdef _move_closers(self)
    cdef bytes take_closer(self, bytes name)
    @cython.locals(gap=Gap)
    cdef pass_gaps(self, Py_ssize_t end)
    cdef list _needed(self, bytes probe, bint is_last)
    cdef list _open_names(self)
    cdef list _implied_tags(self)
    cdef bint _can_probe(self) except -1
    cdef bytes _opening(self)
