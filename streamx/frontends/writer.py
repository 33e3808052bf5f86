"""Writing a parser's events to the store, for every parser that never moves a node."""

from streamx.base import buffer, limits, memory
from streamx.base.buffer import Buffer
from streamx.base.errors import LimitError
from streamx.base.limits import Limits
from streamx.store import flags, kinds
from streamx.store.follower import Follower
from streamx.store.store import Store
from streamx.syntax import forms, names, tags

_FOR_EVER = 1 << 62
_FREE_EXPANSION = 1 << 14  # Counts as input, so that a small document is not refused for its size.


class RecordWriter:
    """Each new node gets `line`, which the caller keeps up to date."""

    def __init__(self, store: Store, document: int, follower: Follower, bounds: Limits) -> None:
        self._store = store
        self._follower = follower
        self._limits = bounds
        self.max_depth = min(bounds.depth, _FOR_EVER)
        self.max_token = min(bounds.token, limits.LARGEST_TOKEN)
        self._parent = document
        self._growing = 0  # The text or CDATA section that more characters would join.
        self._input_held = 0
        self.depth = 0
        self.line = 1

    def wants_content(self) -> bool:
        return self._store.nodes[self._parent].flags & flags.WANTED != 0

    def open_html(self, name: str, attributes: list[str], bits: int) -> None:
        self.open(buffer.encode(name), names.IDS.get(names.ascii_lower(name), 0), attributes, bits)

    def open(self, head: bytes, name: int, attributes: list[str], bits: int) -> None:
        """`head` starts the element's span. In `attributes`, each name is followed by its value."""
        if self.depth >= self.max_depth:
            raise self.limit_error("depth", "The nesting of elements")
        store = self._store
        own = store.own
        start = own.size
        own.write_bytes(head)
        for index in range(0, len(attributes), 2):
            own.write_byte(ord(" "))
            own.write_bytes(buffer.encode(attributes[index]))
            _write_value(own, buffer.encode(attributes[index + 1]))
        if own.size - start > self.max_token:
            raise self.limit_error("token", "A tag")
        bits |= self._follower.wanted[name] | store.nodes[self._parent].flags & flags.WANTED
        bits |= flags.OWNED | flags.OPEN
        node = store.new(kinds.ELEMENT, name, bits, start, own.size, forms.WRITTEN_ATTRIBUTE)
        store.nodes[node].line = self.line
        store.link(self._parent, node, 0)
        self._parent = node
        self._growing = 0
        self.depth += 1

    def close(self) -> None:
        """Close the innermost element, or the document if none is open."""
        self._store.nodes[self._parent].flags &= ~flags.OPEN
        self._parent = self._store.nodes[self._parent].parent
        self._growing = 0
        self.depth -= 1

    def is_in_text(self) -> bool:
        return self._growing != 0

    def add_text(self, text: str) -> None:
        store = self._store
        node = self._growing
        if node:
            data = buffer.encode(text)
            if store.nodes[node].length + len(data) > self.max_token:
                raise limits.exceeded("token", self.max_token, "A text", store.line_of(node))
            store.extend_span(node, memory.pointer(data), 0, len(data))
        elif self.wants_content():
            node = self._growing = self._new_leaf(kinds.TEXT, text)
            if store.nodes[self._parent].name == tags.SCRIPT:
                store.nodes[node].flags |= flags.UNCLOSED  # No library says whether it was closed.
            store.link(self._parent, node, 0)

    def open_cdata(self) -> None:
        """The section stays detached until it is whole, so that the cursor cannot reach it."""
        self._growing = self._new_leaf(kinds.CDATA, "") if self.wants_content() else 0

    def close_cdata(self) -> None:
        if self._growing:
            self._store.link(self._parent, self._growing, 0)
            self._growing = 0

    def add_leaf(self, kind: int, data: str) -> None:
        self._growing = 0
        if kind == kinds.DOCTYPE or self.wants_content():
            self._store.link(self._parent, self._new_leaf(kind, data), 0)

    def add_doctype(self, name: str | None, public_id: str | None, system_id: str | None) -> None:
        self.add_leaf(kinds.DOCTYPE, f"{name or ''}\0{public_id or ''}\0{system_id or ''}")

    def _new_leaf(self, kind: int, text: str) -> int:
        data = buffer.encode(text)
        if len(data) > self.max_token:
            raise self.limit_error("token", "A text" if kind == kinds.TEXT else "A tag or comment")
        node = self._store.new_from(kind, 0, 0, memory.pointer(data), 0, len(data), forms.LITERAL)
        self._store.nodes[node].line = self.line
        return node

    def hold_input(self, size: int) -> None:
        """Say how much input the parser keeps, so that it counts towards `Limits.buffer`."""
        self._store.held += size - self._input_held
        self._input_held = size

    def allows_expansion(self, made: int, read: int) -> bool:
        """Whether `made` bytes with no input of their own may follow from `read` bytes."""
        return made <= self._limits.expansion * (read + _FREE_EXPANSION)

    def limit_error(self, name: str, what: str) -> LimitError:
        return limits.exceeded(name, getattr(self._limits, name), what, self.line)


def _write_value(out: Buffer, value: bytes) -> None:
    data = memory.pointer(value)
    start = 0
    out.write_byte(ord("="))
    out.write_byte(ord('"'))
    for at in range(len(value)):
        if data[at] in b'&"':
            out.write(data, start, at)
            out.write_bytes(b"&amp;" if data[at] == ord("&") else b"&quot;")
            start = at + 1
    out.write(data, start, len(value))
    out.write_byte(ord('"'))
