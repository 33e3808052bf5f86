cimport cython
from streamx.core.base.options cimport Options
from streamx.core.dispatch cimport states
from streamx.core.dispatch.frames cimport Frame, Frames
from streamx.core.dispatch.lossless.delivery cimport Delivery
from streamx.core.dispatch.lossless.editor cimport Editor
from streamx.core.dispatch.lossless.html_editor cimport HtmlEditor
from streamx.core.dispatch.lossless.splicing cimport Splice
from streamx.core.dispatch.lossless.xml_editor cimport XmlEditor
from streamx.core.dispatch.program cimport Binding
from streamx.core.dispatch.sinks cimport late_output
from streamx.core.dispatch.sinks.handler_sink cimport EditingSink
from streamx.core.records cimport content, flags, kinds, origin_bits, transfer
from streamx.core.records.arena cimport Arena
from streamx.core.records.origins cimport Gap, Origins
from streamx.core.selectors cimport ops
from streamx.core.source.original cimport Original

cdef Py_ssize_t _FLUSH_SIZE, _MOST_UNFLUSHED, _LONG_DROP

cdef class LosslessSink(EditingSink):
    cdef Original _original
    cdef Delivery _delivery
    cdef Origins _origins
    cdef Splice _splice
    cdef Editor _editor
    cdef HtmlEditor _html
    cdef Py_ssize_t _flushed_at, _unflushed, _implied_late_end, _next_skip
    cdef bint _reads_text, _is_finished, _is_kept, _keeps_encoding
    cdef set _copies
    cdef int _document, _skipped

    cdef int attach(self, Arena arena, Frames frames, Binding binding, Options options) except -1
    cdef note_text_input(self, bint has_mark)
    cdef int top_content(self) noexcept
    @cython.locals(is_late=bint, is_due=bint, is_copy=bint, is_unwrapped=bint)
    cdef int open(self, Frame frame, Frame outer, bint is_resumed) except -1
    cdef int close(self, Frame frame, Frame outer) except -1
    cdef int write(self, int node, Frame outer) except -1
    cdef _open_late(self, Frame frame, bint is_due)
    @cython.locals(gap=Gap)
    cdef _close_late(self, Frame frame, Frame outer)
    @cython.locals(inner=int)
    cdef _write_late(self, int node, Frame outer)
    cdef bint _is_copy_of_earlier(self, int inner, int root) noexcept
    cdef _follow_late_copy(self, int node)
    cdef _claim_late(self, int node)
    cdef before_stop(self, bint is_stopped)
    cdef finish(self)
    @cython.locals(is_due=bint)
    cdef flush(self, bint is_idle, bint awaits_attributes)
    cdef _skip_long_drop(self)
    @cython.locals(node=int, depth=int)
    cdef Py_ssize_t _first_needed(self) except -1
    cdef int leaf(self, int node, tuple steps, Frame outer) except -1
    cdef str take_text(self)
    cdef before_detour(self, Frame table, Frame detour)
    cdef after_adoption(self, int formatting, Frame block, int heir)
    cdef after_merge(self, Frame frame, dict values)
    cdef inline int _note_offer(self, int node, Frame outer) except -1
    cdef inline int _raise_if_unencodable(self) except -1
