"""The table of records, their links, and the bytes behind their spans.

A new record's span points into the input. Spans that outlive it move to the arena's own bytes,
which are compacted when most of them are garbage. Offsets change only in `release_input` and
`compact`, so nobody may hold one across those.
"""

from __future__ import annotations

from typing import Any

from streamx.core.base import buffer, layout, lock, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.records import flags, kinds, sizes
from streamx.core.records.foresight import Foresight
from streamx.core.records.input import Input
from streamx.core.records.origins import Origins
from streamx.core.syntax import forms, text

_GARBAGE_ALLOWED = 1 << 18
_MOST_RECORDS = 2**31 - 1
_NO_INPUT = Input()
_arenas_made = 0
_page_block = memory.new_block()
_ONE_PAGE = memory.resize_ints(_page_block, 1)  # Absorbs page marks until tracking starts.


class DocumentInfo:
    """The state that a document's nodes share, even nodes that outlive the document."""

    def __init__(self) -> None:
        self.base_url: str | None = None
        self.encoding = "utf-8"
        self.quirks = False
        self.is_xml = False
        self.context: str | None = None  # The element that a fragment was parsed in.

        # For `late_tags`.
        self.is_complete = True  # False while the parse runs.
        self.foresight: Foresight | None = None
        self.base_href: str | None = None
        self.was_base_sought = False
        self.resolved_urls: list[tuple[str, str]] | None = None
        self.added_attributes: dict[int, dict[str, str]] | None = None
        self.sought_attributes: set[tuple[int, object]] | None = None

    def end_parse(self) -> None:
        self.is_complete = True
        self.foresight = self.resolved_urls = self.sought_attributes = None


NO_INFO = DocumentInfo()


class Arena:
    def __init__(self, info: DocumentInfo, capacity: int) -> None:
        self.set_up(info, capacity, 0)

    def set_up(self, info: DocumentInfo, capacity: int, span_bytes: int) -> None:
        global _arenas_made
        self.serial = _arenas_made = _arenas_made + 1
        self.info = info
        self._block = memory.new_block()
        self.nodes = layout.resize_records(self._block, capacity)
        self._capacity = capacity
        self.count = self._free = 0
        self.held = 0  # Bytes in live records and their spans.
        self.input = _NO_INPUT
        self.origins: Origins | None = None
        self.found_in = -1  # See `content.find_attribute`.
        self.found_name = self.found_name_end = self.found_value = self.found_value_end = 0
        self.own = buffer.with_room(span_bytes)
        self._compacted_size = 0
        self._page_block = None
        self._fresh_pages = _ONE_PAGE
        self._page_mask = 0
        self.new(kinds.FREE, 0, 0, 0, 0, forms.LITERAL)  # Record 0 stands for none.

        self.orphans: list[int] = []
        self.first_passed = self.last_passed = 0  # Linked by `next`: see `transfer.release_later`.
        self.lineages: dict[int, Any] | None = None
        self.outer: Any = None
        self.outline: Any = None  # Cached by searches. Any edit clears `is_as_outlined`.
        self.is_as_outlined = False
        self.parsing = False
        self.focus = 0  # The node whose handler is running.
        self.in_focus: set[int] | None = None  # A cache of nodes deep inside `focus`.
        self.focus_since = 0  # The last arena's serial when that handler was called.
        self.focus_changed = self.focus_attributes_changed = False

    def attach_input(self) -> None:
        self.input = Input()

    def _track_pages(self) -> None:
        """Start marking the pages of records that get a span, for `release_input` to visit."""
        self._page_block = memory.new_block()
        self._fresh_pages = memory.resize_ints(
            self._page_block, (self._capacity >> sizes.PAGE_BITS) + 1
        )
        self._page_mask = -1
        for page in range((self.count >> sizes.PAGE_BITS) + 1):
            self._fresh_pages[page] = 1

    def new(self, kind: int, name: int, bits: int, start: int, end: int, form: int) -> int:
        """Return a detached record for a span of the input, or of `own` if `bits` say so."""
        node = self._free
        if node:
            self._free = self.nodes[node].next
        else:
            node = self.count
            if node == self._capacity:
                self._grow()
            self.count += 1
        record = self.nodes
        record[node].parent = record[node].first = record[node].next = record[node].previous = 0
        record[node].kind = kind
        record[node].form = form
        record[node].name = name
        record[node].flags = bits
        record[node].start = start
        record[node].length = end - start
        record[node].line = 0
        record[node].view = memory.no_handle()
        self.held += sizes.RECORD + end - start
        self._fresh_pages[node >> sizes.PAGE_BITS & self._page_mask] = 1
        return node

    def _grow(self) -> None:
        if self._capacity == _MOST_RECORDS:
            raise MemoryError(f"a document holds at most {_MOST_RECORDS:,} nodes")
        capacity = min(self._capacity * 2, _MOST_RECORDS)
        self.nodes = layout.resize_records(self._block, capacity)
        if self._page_block is not None:
            self._fresh_pages = memory.resize_ints(
                self._page_block, (capacity >> sizes.PAGE_BITS) + 1
            )
        self._capacity = capacity

    def new_from(
        self, kind: int, name: int, bits: int, data: Bytes, start: int, end: int, form: int
    ) -> int:
        """Return a detached record with its own copy of a span from elsewhere."""
        at = self.own.size
        self.own.write(data, start, end)
        return self.new(kind, name, bits | flags.OWNED, at, self.own.size, form)

    def clone(self, node: int) -> int:
        """Return a detached, childless record that shares the node's span."""
        start = self.nodes[node].start
        clone = self.new(
            self.nodes[node].kind,
            self.nodes[node].name,
            self.nodes[node].flags & (flags.INTRINSIC | flags.OWNED | flags.LINE_PENDING),
            start,
            start + self.nodes[node].length,
            self.nodes[node].form,
        )
        self.nodes[clone].line = self.nodes[node].line
        return clone

    def free(self, node: int) -> None:
        """Recycle a record that has no links to it and no view."""
        if self.nodes[node].flags & flags.HAS_LINEAGE:
            self._forget_lineage(node)
        self.held -= sizes.RECORD + self.nodes[node].length
        self.nodes[node].kind = kinds.FREE
        self.nodes[node].flags = 0
        self.nodes[node].next = self._free
        self._free = node

    def _forget_lineage(self, node: int) -> None:
        if self.lineages is not None:
            self.lineages.pop(node, None)

    def free_until_viewed(self, node: int, root: int) -> int:
        """Free `root`'s subtree from `node` on. Stop at a node that has a view, and return it."""
        nodes = self.nodes
        while True:
            while not memory.is_live(nodes[node].view) and nodes[node].first:
                node = nodes[node].first
            if memory.is_live(nodes[node].view):
                return node
            while True:
                following = nodes[node].next
                parent = nodes[node].parent
                if node == self.focus:
                    self.focus = 0
                if node == root:
                    self.unlink(node)
                self.free(node)
                if node == root:
                    return 0
                node = following or parent
                if following:
                    break

    def free_if_unnoticed(self, node: int) -> None:
        """Free a closed, empty element that no handler or selector can notice."""
        noticed = flags.KEEPS_CONTENT | flags.MAY_MATCH | flags.VISITED
        if not self.nodes[node].flags & noticed and not self.nodes[node].first:
            self.unlink(node)
            self.free(node)

    def note_match_inside(self, node: int) -> None:
        """Mark the node as containing a possible match, so that the cursor visits it."""
        while self.nodes[node].flags & flags.NO_MATCH_INSIDE:
            self.nodes[node].flags &= ~flags.NO_MATCH_INSIDE
            node = self.nodes[node].parent

    def link(self, parent: int, node: int, before: int) -> None:
        """Put a detached node under `parent`: in front of `before`, or last if that is 0."""
        self.is_as_outlined = False
        nodes = self.nodes
        first = nodes[parent].first
        nodes[node].parent = parent
        nodes[node].next = before
        if not first:
            nodes[parent].first = nodes[node].previous = node
            return
        successor = before or first
        previous = nodes[node].previous = nodes[successor].previous
        nodes[successor].previous = node
        if before == first:
            nodes[parent].first = node
        else:
            nodes[previous].next = node

    def unlink(self, node: int) -> None:
        self.is_as_outlined = False
        nodes = self.nodes
        parent = nodes[node].parent
        if not parent:
            return
        following = nodes[node].next
        previous = nodes[node].previous
        if not previous:  # It is already off its parent's list of children.
            nodes[node].parent = 0
            return
        nodes[following or nodes[parent].first].previous = previous
        if nodes[parent].first == node:
            nodes[parent].first = following
        else:
            nodes[previous].next = following
        nodes[node].parent = nodes[node].next = nodes[node].previous = 0

    def move_children(self, source: int, parent: int, before: int) -> None:
        while self.nodes[source].first:
            child = self.nodes[source].first
            self.unlink(child)
            self.link(parent, child, before)

    def child_before(self, parent: int, before: int) -> int:
        """Return the child in front of `before`, or the last child if that is 0."""
        first = self.nodes[parent].first
        return 0 if before == first else self.nodes[before or first].previous

    def may_grow(self, node: int) -> bool:
        """Whether it is a text that later input can add to."""
        following = self.nodes[node].next
        if self.nodes[node].kind != kinds.TEXT:
            return False
        if not following:
            return self.nodes[self.nodes[node].parent].flags & flags.OPEN != 0
        is_open = self.nodes[node].flags & flags.OPEN
        return is_open != 0 or self.nodes[following].flags & flags.UNSETTLED != 0

    def following(self, node: int, root: int) -> int:
        """Return the next node of `root`'s subtree in document order, or 0."""
        return self.nodes[node].first or self.after(node, root)

    def after(self, node: int, root: int) -> int:
        """As `following`, but step over the node's descendants."""
        while node != root and not self.nodes[node].next:
            node = self.nodes[node].parent
        return 0 if node == root else self.nodes[node].next

    def bytes_of(self, node: int) -> Bytes:
        if self.nodes[node].flags & flags.OWNED:
            return self.own.data
        return self.input.data

    def end_of(self, node: int) -> int:
        return self.nodes[node].start + self.nodes[node].length

    def line_of(self, node: int) -> int:
        if self.nodes[node].flags & flags.LINE_PENDING:
            return self.input.line_at(self.nodes[node].line)
        if self.nodes[node].flags & flags.OWNED:
            return self.nodes[node].line
        return self.input.line_at(self.nodes[node].start)

    def set_span(self, node: int, data: Bytes, start: int, end: int, form: int) -> None:
        """Give the node its own copy of a span that is not in `own`."""
        self.is_as_outlined = False
        offset = self.nodes[node].start
        if self.nodes[node].flags & flags.OWNED:
            pass
        elif self.input.size and offset <= _MOST_RECORDS:
            self.nodes[node].line = offset
            self.nodes[node].flags |= flags.LINE_PENDING
        else:
            self.nodes[node].line = self.line_of(node)
        at = self.own.size
        self.own.write(data, start, end)
        self.nodes[node].start = at
        self.nodes[node].form = form
        self.nodes[node].flags = self.nodes[node].flags & ~flags.ROOMY | flags.OWNED
        self._set_length(node, end - start)

    def own_span(self, node: int) -> None:
        if not self.nodes[node].flags & flags.OWNED:
            start = self.nodes[node].start
            self.set_span(node, self.input.data, start, self.end_of(node), self.nodes[node].form)

    def narrow_span(self, node: int, start: int, end: int) -> None:
        if end - start < self.nodes[node].length:
            self.nodes[node].flags &= ~flags.HAS_ORIGIN
        self.nodes[node].start = start
        self.nodes[node].flags &= ~flags.ROOMY
        self._set_length(node, end - start)

    def _set_length(self, node: int, length: int) -> None:
        self.held += length - self.nodes[node].length
        self.nodes[node].length = length

    def extend_span(self, node: int, data: Bytes, start: int, end: int) -> None:
        """Append to an owned span, in amortised constant time per byte."""
        own = self.own
        length = self.nodes[node].length
        total = length + end - start
        if self.nodes[node].flags & flags.ROOMY and total <= _room_for(length):
            memory.copy(own.data, self.end_of(node), data, start, end)
        elif self.end_of(node) == own.size:
            own.write(data, start, end)
            self.nodes[node].flags &= ~flags.ROOMY
        else:
            at = own.size
            own.reserve(_room_for(total))
            own.write(own.data, self.nodes[node].start, self.end_of(node))
            own.write(data, start, end)
            own.size = at + _room_for(total)
            self.nodes[node].start = at
            self.nodes[node].flags |= flags.ROOMY
        self._set_length(node, total)

    def extend_text(self, node: int, data: Bytes, start: int, end: int, form: int) -> None:
        """Append a span's text to a text node."""
        in_input = not self.nodes[node].flags & flags.OWNED and data is self.input.data
        if in_input and self.end_of(node) == start and self.nodes[node].form == form:
            self._set_length(node, self.nodes[node].length + end - start)
            return
        piece = buffer.with_room(end - start)
        text.write_text(piece, data, start, end, form)
        self.make_literal(node)
        if piece.size and piece.data[0] & 0xC0 == 0x80:
            last = self.end_of(node)
            # The halves of a broken character must not join.
            if (
                text.safe_cut(self.bytes_of(node), self.nodes[node].start, last, forms.LITERAL)
                < last
            ):
                repaired = "\ufffd".encode() + piece.to_bytes()[1:]
                piece.size = 0
                piece.write_bytes(repaired)
        self.extend_span(node, piece.data, 0, piece.size)

    def make_literal(self, node: int) -> None:
        form = self.nodes[node].form
        if form != forms.LITERAL or not self.nodes[node].flags & flags.OWNED:
            out = buffer.with_room(self.nodes[node].length)
            start = self.nodes[node].start
            text.write_text(out, self.bytes_of(node), start, self.end_of(node), form)
            self.set_span(node, out.data, 0, out.size, forms.LITERAL)

    def release_input(self) -> None:
        """Copy every live span out of the input, so that the input can be discarded."""
        if self._page_block is None:
            self._track_pages()
        for page in range((self.count >> sizes.PAGE_BITS) + 1):
            if not self._fresh_pages[page]:
                continue
            self._fresh_pages[page] = 0
            for node in range(
                page << sizes.PAGE_BITS, min((page + 1) << sizes.PAGE_BITS, self.count)
            ):
                if self.nodes[node].kind != kinds.FREE:
                    self.own_span(node)
                    self.nodes[node].line = self.line_of(node)
                    self.nodes[node].flags &= ~flags.LINE_PENDING

    def compact(self) -> None:
        """Drop the garbage from `own`, if there is enough of it to pay for the work."""
        worthwhile = 2 * max(self.held, self._compacted_size) + 4 * self.count + _GARBAGE_ALLOWED
        if self.own.size < worthwhile:
            return
        old = self.own
        own = Buffer(self.held)
        for node in range(self.count):
            if self.nodes[node].flags & flags.OWNED:
                at = own.size
                own.write(old.data, self.nodes[node].start, self.end_of(node))
                self.nodes[node].start = at
                self.nodes[node].flags &= ~flags.ROOMY
        self.own = own
        self._compacted_size = own.size * 2


def last_serial() -> int:
    return _arenas_made


def _room_for(length: int) -> int:
    room = 16
    while room < length:
        room *= 2
    return room


class View:
    """The base of the Python objects that refer to a record. A record has at most one."""

    __slots__ = ("__weakref__", "_arena", "_index")

    def _point_at(self, arena: Arena, node: int) -> None:
        self._arena = arena
        self._index = node
        arena.nodes[node].view = memory.handle(self)

    def _is_initialised(self) -> bool:
        try:
            return self._index != 0
        except AttributeError:  # Uncompiled, the slot is empty.
            return False

    def _initialise(self, arena: Arena, node: int) -> None:
        if self._is_initialised():
            raise TypeError(f"This {type(self).__name__} is already initialised. Make a new one.")
        self._point_at(arena, node)

    def _check_initialised(self) -> None:
        if not self._is_initialised():
            name = type(self).__name__
            raise TypeError(f"This {name} was never initialised. Make it by calling {name}(...).")

    def _acquire(self) -> None:
        """Take the lock, without which `_arena` and `_index` may change at any moment."""
        self._check_initialised()
        lock.acquire()

    def _locked(self) -> lock.Held:
        """As `_acquire`, for a `with` statement, which is slower."""
        self._check_initialised()
        return lock.HELD

    def __dealloc__(self) -> None:
        # Runs only when compiled; uncompiled, the handle is a weak reference.
        if self._index and memory.is_handle_of(self._arena.nodes[self._index].view, self):
            self._arena.nodes[self._index].view = memory.no_handle()


NO_ARENA = Arena(NO_INFO, 2)  # An empty placeholder. Nothing may be added to it.
