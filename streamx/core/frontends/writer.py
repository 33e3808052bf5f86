"""Writing a parser's events to the arena, for every parser that never moves a node."""

from streamx.core.base import buffer, limits, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import LimitError
from streamx.core.base.memory import Bytes
from streamx.core.base.options import Options
from streamx.core.records import content, flags, kinds, late_tags
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.syntax import attributes, forms, names, tags

_FREE_EXPANSION = 1 << 14  # Counts as input, so that a small document is not refused for its size.
_XHTML_BASE = f"{names.HTML_NAMESPACE}\0base".encode()
_XHTML_TEMPLATE = f"{names.HTML_NAMESPACE}\0template".encode()


class RecordWriter:
    """Each new node gets `line`, which the caller keeps up to date."""

    def __init__(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        self._arena = arena
        self._follower = follower
        self._limits = options.limits
        self.max_depth = options.max_depth
        self.max_token = options.max_token
        self.max_held = options.max_held
        self._parent = document
        self._growing = 0  # The text or CDATA section that more characters would join.
        self._input_held = 0
        self._tag = buffer.with_room(0)
        self.depth = 0
        self._template_depth = 0  # Of the outermost open template, whose `<base>` does not count.
        self.line = 1
        self.discards = False  # Elements are counted and checked against the limits, but not kept.

    def wants_content(self) -> bool:
        return self._arena.nodes[self._parent].flags & flags.KEEPS_CONTENT != 0

    def open_html(self, name: str, pairs: list[str], bits: int) -> None:
        """In `pairs`, each name is followed by its value."""
        tag = self._tag
        tag.size = 0
        tag.write_bytes(buffer.encode(name))
        for index in range(0, len(pairs), 2):
            write_pair(tag, buffer.encode(pairs[index]), buffer.encode(pairs[index + 1]))
        self.open(tag, names.IDS.get(names.ascii_lower(name), 0), bits)

    def open(self, tag: Buffer, name: int, bits: int) -> None:
        """`tag` holds the element's span."""
        if self.depth >= self.max_depth:
            raise self.limit_error("depth", "The nesting of elements")
        if tag.size > self.max_token:
            raise self.limit_error("token", "A tag")
        self.depth += 1
        if self.discards:
            return
        arena = self._arena
        bits |= (
            self._follower.flags_by_name[name]
            | arena.nodes[self._parent].flags & flags.KEEPS_CONTENT
        )
        bits |= flags.OPEN
        form = forms.WRITTEN_ATTRIBUTE
        node = arena.new_from(kinds.ELEMENT, name, bits, tag.data, 0, tag.size, form)
        arena.nodes[node].line = self.line
        arena.link(self._parent, node, 0)
        self._parent = node
        self._growing = 0
        if arena.info.base_href is None and not self._template_depth:
            self._note_if_base(node)

    def _note_if_base(self, node: int) -> None:
        if self._is_html(node, tags.TEMPLATE, _XHTML_TEMPLATE):
            self._template_depth = self.depth
        elif self._is_html(node, tags.BASE, _XHTML_BASE):
            href = content.attribute_of(self._arena, node, "href")
            if href is not None:
                late_tags.note_base(self._arena.info, href, self.line)

    def _is_html(self, node: int, name: int, as_xhtml: bytes) -> bool:
        arena = self._arena
        if not arena.nodes[node].flags & flags.XML:
            return content.is_html(arena, node, name)
        start = arena.nodes[node].start
        end = arena.end_of(node)
        if not attributes.starts_with(arena.bytes_of(node), start, end, as_xhtml, False):
            return False
        return content.attributes_start(arena, node) == start + len(as_xhtml)

    def close(self) -> None:
        """Close the innermost element, or the document if none is open."""
        if self.depth == self._template_depth:
            self._template_depth = 0
        self.depth -= 1
        if self.discards:
            return
        self._arena.nodes[self._parent].flags &= ~flags.OPEN
        self._parent = self._arena.nodes[self._parent].parent
        self._growing = 0

    def add_text(self, text: str) -> None:
        self.add_bytes(buffer.encode(text))

    def add_bytes(self, text: bytes) -> None:
        self.add_characters(memory.pointer(text), 0, len(text))

    def add_characters(self, data: Bytes, start: int, end: int) -> None:
        arena = self._arena
        node = self._growing
        if node:
            if arena.nodes[node].length + end - start > self.max_token:
                raise limits.exceeded("token", self.max_token, "A text", arena.line_of(node))
            arena.extend_span(node, data, start, end)
        elif self.wants_content():
            node = self._growing = self._new_leaf(kinds.TEXT, data, start, end)
            if arena.nodes[self._parent].name == tags.SCRIPT:
                arena.nodes[node].flags |= flags.UNCLOSED  # No library says whether it was closed.
            arena.link(self._parent, node, 0)

    def open_cdata(self) -> None:
        """The section stays detached until it is whole, so that the cursor cannot reach it."""
        self._growing = 0
        if self.wants_content():
            self._growing = self._new_leaf(kinds.CDATA, memory.pointer(b""), 0, 0)

    def close_cdata(self) -> None:
        if self._growing:
            self._arena.link(self._parent, self._growing, 0)
            self._growing = 0

    def add_leaf(self, kind: int, data: str) -> None:
        self.add_encoded_leaf(kind, buffer.encode(data))

    def add_encoded_leaf(self, kind: int, data: bytes) -> None:
        self._growing = 0
        if (kind == kinds.DOCTYPE and not self.discards) or self.wants_content():
            node = self._new_leaf(kind, memory.pointer(data), 0, len(data))
            self._arena.link(self._parent, node, 0)

    def add_doctype(self, name: str | None, public_id: str | None, system_id: str | None) -> None:
        self.add_leaf(kinds.DOCTYPE, f"{name or ''}\0{public_id or ''}\0{system_id or ''}")

    def _new_leaf(self, kind: int, data: Bytes, start: int, end: int) -> int:
        if end - start > self.max_token:
            raise self.limit_error("token", "A text" if kind == kinds.TEXT else "A tag or comment")
        node = self._arena.new_from(kind, 0, 0, data, start, end, forms.LITERAL)
        self._arena.nodes[node].line = self.line
        return node

    def hold_input(self, size: int) -> None:
        """Say how much input the parser keeps, so that it counts towards `Limits.buffer`."""
        self._arena.held += size - self._input_held
        self._input_held = size

    def allows_expansion(self, made: int, read: int) -> bool:
        """Whether `made` bytes with no input of their own may follow from `read` bytes."""
        return made <= self._limits.expansion * (read + _FREE_EXPANSION)

    def limit_error(self, name: str, what: str) -> LimitError:
        return limits.exceeded(name, getattr(self._limits, name), what, self.line)


def write_pair(out: Buffer, name: bytes, value: bytes) -> None:
    out.write_byte(ord(" "))
    out.write_bytes(name)
    write_quoted(out, memory.pointer(value), 0, len(value))


def write_quoted(out: Buffer, data: Bytes, start: int, end: int) -> None:
    """Write an attribute's value, with the equals sign in front of it."""
    out.write_byte(ord("="))
    out.write_byte(ord('"'))
    for at in range(start, end):
        if data[at] in b'&"':
            out.write(data, start, at)
            out.write_bytes(b"&amp;" if data[at] == ord("&") else b"&quot;")
            start = at + 1
    out.write(data, start, end)
    out.write_byte(ord('"'))
