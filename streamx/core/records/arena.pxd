cimport cython
from streamx.core.base cimport buffer, layout, lock, memory
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.records cimport flags, kinds, sizes
from streamx.core.records.foresight cimport Foresight
from streamx.core.records.input cimport Input
from streamx.core.records.origins cimport Origins
from streamx.core.syntax cimport forms, text

cdef long long _GARBAGE_ALLOWED, _MOST_RECORDS
cdef Input _NO_INPUT
cdef int* _ONE_PAGE
cdef long long _arenas_made

@cython.final
cdef class DocumentInfo:
    cdef public object base_url
    cdef public str encoding, context
    cdef public bint quirks, is_xml
    cdef bint is_complete, was_base_sought
    cdef Foresight foresight
    cdef str base_href
    cdef list resolved_urls
    cdef dict added_attributes
    cdef set sought_attributes

    cdef end_parse(self)

@cython.final
cdef class Arena:
    cdef readonly DocumentInfo info
    cdef object _block, _page_block, outer, outline
    cdef layout.Record* nodes
    cdef int* _fresh_pages
    cdef long long _capacity, held, _compacted_size, serial, focus_since
    cdef int count, _free, _page_mask, focus, first_passed, last_passed
    cdef long long found_in
    cdef Py_ssize_t found_name, found_name_end, found_value, found_value_end
    cdef Input input
    cdef Origins origins
    cdef Buffer own
    cdef list orphans
    cdef dict lineages
    cdef set in_focus
    cdef bint parsing, is_as_outlined, focus_changed, focus_attributes_changed

    cdef int set_up(self, DocumentInfo info, Py_ssize_t capacity, Py_ssize_t span_bytes) except -1
    cdef int attach_input(self) except -1
    cdef int _track_pages(self) except -1
    cdef int new(
        self, int kind, int name, int bits, Py_ssize_t start, Py_ssize_t end, int form
    ) except -1
    cdef int _grow(self) except -1
    cdef int new_from(
        self, int kind, int name, int bits, Data data, Py_ssize_t start, Py_ssize_t end, int form
    ) except -1
    cdef int clone(self, int node) except -1
    cdef void free(self, int node) noexcept
    cdef void _forget_lineage(self, int node) noexcept
    cdef int free_until_viewed(self, int node, int root) noexcept
    cdef int free_if_unnoticed(self, int node) except -1
    cdef void note_match_inside(self, int node) noexcept
    cdef void link(self, int parent, int node, int before) noexcept
    cdef void unlink(self, int node) noexcept
    cdef void move_children(self, int source, int parent, int before) noexcept
    cdef int child_before(self, int parent, int before) noexcept
    cdef bint may_grow(self, int node) noexcept
    cdef int following(self, int node, int root) noexcept
    cdef int after(self, int node, int root) noexcept
    cdef Data bytes_of(self, int node) noexcept
    cdef Py_ssize_t end_of(self, int node) noexcept
    cdef Py_ssize_t line_of(self, int node) except -1
    cdef int set_span(self, int node, Data data, Py_ssize_t start, Py_ssize_t end, int form) except -1
    cdef int own_span(self, int node) except -1
    cdef void narrow_span(self, int node, Py_ssize_t start, Py_ssize_t end) noexcept
    cdef void _set_length(self, int node, Py_ssize_t length) noexcept
    cdef int extend_span(self, int node, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    @cython.locals(in_input=bint)
    cdef extend_text(self, int node, Data data, Py_ssize_t start, Py_ssize_t end, int form)
    cdef int make_literal(self, int node) except -1
    @cython.locals(page=int, node=int)
    cdef int release_input(self) except -1
    cdef compact(self)

cdef long long last_serial() noexcept
@cython.locals(room=Py_ssize_t)
cdef Py_ssize_t _room_for(Py_ssize_t length) noexcept

cdef class View:
    cdef object __weakref__
    cdef Arena _arena
    cdef int _index

    @cython.final
    cdef int _point_at(self, Arena arena, int node) except -1
    @cython.final
    cdef bint _is_initialised(self) noexcept
    cdef int _initialise(self, Arena arena, int node) except -1
    @cython.final
    cdef int _check_initialised(self) except -1
    @cython.final
    cdef int _acquire(self) except -1
    cdef object _locked(self)
