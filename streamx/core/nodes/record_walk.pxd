cimport cython
from libc.stdint cimport uint64_t
from streamx.core.base cimport memory, utf8
from streamx.core.base.buffer cimport Buffer
from streamx.core.base.memory cimport Data
from streamx.core.layout cimport prose
from streamx.core.records cimport content, kinds
from streamx.core.records.arena cimport Arena
from streamx.core.records.name_table cimport NameTable
from streamx.core.syntax cimport forms, text
from streamx.core.syntax.attributes cimport AttributeScanner

cdef Py_ssize_t _DEEPEST_MIXED, _BLANK, _OWN, _MIXED, _GROUP, _OWNER, _IS_LISTED, _NAME_SIZE
cdef Py_ssize_t _NODE, _NAME, _PARENT, _TEXT, _FIRST, _LAST, _NEXT, _NEXT_GROUP, _ROW_SIZE

cdef class RecordWalk:
    cdef frozenset _lists
    cdef AttributeScanner _scanner
    cdef Buffer _scratch
    cdef NameTable _names
    cdef object _row_block, _name_block
    cdef uint64_t* _rows
    cdef uint64_t* _by_name
    cdef uint64_t _serial
    cdef bint _always_objects
    cdef Py_ssize_t _row_capacity, _row_end, _name_capacity, _name_count, _mixed_depth

    cdef int _forget_names(self) except -1
    cdef int add_name(self, int number, str name) except -1
    cdef int begin_object(self) except -1
    cdef int begin_member(self, int name) except -1
    cdef int end_object(self) except -1
    cdef int begin_list(self) except -1
    cdef int end_list(self) except -1
    cdef int add_text(self, Data data, Py_ssize_t start, Py_ssize_t end) except -1
    cdef int add_null(self) except -1
    @cython.final
    cdef int walk(self, Arena arena, int root) except -1
    @cython.final
    @cython.locals(node=int)
    cdef Py_ssize_t _open(self, Arena arena, Py_ssize_t row, bint is_object) except -1
    @cython.final
    cdef _add_attribute(self, Arena arena, int node)
    @cython.final
    cdef int _enter_mixed(self, Arena arena, int node) except -1
    @cython.final
    @cython.locals(first=Py_ssize_t)
    cdef Py_ssize_t _after(self, Arena arena, Py_ssize_t row) except -1
    @cython.final
    cdef int _begin_group(self, Py_ssize_t first) except -1
    @cython.final
    cdef bint _is_list(self, Py_ssize_t first) noexcept
    @cython.final
    cdef int _close(self, Arena arena, Py_ssize_t row) except -1
    @cython.final
    @cython.locals(first=Py_ssize_t, last_group=Py_ssize_t, has_text=bint)
    cdef Py_ssize_t _group_children(self, Arena arena, Py_ssize_t row) except -1
    @cython.final
    @cython.locals(at=Py_ssize_t, first=Py_ssize_t)
    cdef bint _join_group(self, Py_ssize_t row, int name) noexcept
    @cython.final
    cdef Py_ssize_t _add_row(self, int node, int name, Py_ssize_t parent) except -1
    @cython.final
    cdef inline int _note_name(self, int number) except -1
    @cython.final
    cdef int _add_name_row(self, int number) except -1
    @cython.final
    cdef bint _is_blank(self, Arena arena, int node) except -1
    @cython.final
    @cython.locals(data=Data, start=Py_ssize_t, end=Py_ssize_t)
    cdef int _add_whole_text(self, Arena arena, int root) except -1
