"""Writes nodes to the arena for the parsers that never move one: XML, lxml and html5lib."""

from streamx.core.base import buffer, limits, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import LimitError
from streamx.core.base.memory import Bytes
from streamx.core.base.options import Options
from streamx.core.frontends.xml_tracing import XmlTracer
from streamx.core.records import content, flags, kinds, late_tags
from streamx.core.records.arena import Arena
from streamx.core.records.follower import Follower
from streamx.core.syntax import forms, names, tags

_FREE_EXPANSION = 1 << 14  # Counts as input, so that a small document is not refused for its size.


class RecordWriter:
    """Appends nodes to the innermost open element, which is `parent`.

    `open_html` and the `add_` methods make a record from Python values and give it `line`, which
    the caller keeps up to date. A caller that makes its own records uses `open` and `append`.
    """

    def __init__(self, arena: Arena, document: int, follower: Follower, options: Options) -> None:
        self._arena = arena
        self._follower = follower
        self._limits = options.limits
        self.max_depth = options.max_depth
        self.max_token = options.max_token
        self.parent = document
        self.growing = 0  # The text or CDATA section that more characters would join.
        self._input_held = 0
        self._tag = buffer.with_room(0)
        self.depth = 0
        self._template_depth = 0  # Of the outermost open template, whose `<base>` does not count.
        self.line = 1
        origins = self._arena.origins
        self.tracer = None if origins is None else XmlTracer(arena, origins)

    def wants_content(self) -> bool:
        """Whether anything can read the texts and comments in the innermost open element."""
        return self._arena.nodes[self.parent].flags & flags.KEEPS_CONTENT != 0

    def open(self, node: int) -> None:
        """Append a detached element, and make it the innermost open one."""
        nodes = self._arena.nodes
        inherited = nodes[self.parent].flags & flags.KEEPS_CONTENT
        nodes[node].flags |= inherited | flags.OPEN | flags.NO_MATCH_INSIDE
        self._arena.link(self.parent, node, 0)
        if self.tracer is not None:
            self.tracer.added(node, self.parent)
        if nodes[node].flags & flags.MAY_MATCH:
            self._arena.note_match_inside(self.parent)
        self.parent = node
        self.growing = 0
        self.depth += 1
        if nodes[node].name != tags.UNKNOWN:
            self._note_if_base(node)

    def _note_if_base(self, node: int) -> None:
        arena = self._arena
        if arena.info.base_href is not None or self._template_depth:
            return
        if content.is_html(arena, node, tags.TEMPLATE):
            self._template_depth = self.depth
        elif content.is_html(arena, node, tags.BASE):
            href = content.attribute_of(arena, node, "href")
            if href is not None:
                late_tags.note_base(arena.info, href, arena.line_of(node))

    def close(self) -> None:
        """Close the innermost element, or the document if none is open."""
        if self.depth == self._template_depth:
            self._template_depth = 0
        self.depth -= 1
        node = self.parent
        self._arena.nodes[node].flags &= ~flags.OPEN
        if self.tracer is not None:
            self.tracer.closed(node)
        self.parent = self._arena.nodes[node].parent
        self.growing = 0
        if self.parent:
            self._arena.free_if_unnoticed(node)

    def append(self, node: int) -> None:
        """Append a detached node that is not an element."""
        nodes = self._arena.nodes
        self._arena.link(self.parent, node, 0)
        if self.tracer is not None:
            self.tracer.added(node, self.parent)
        if nodes[node].kind != kinds.TEXT:
            self.growing = 0
            self._arena.note_match_inside(self.parent)
        else:
            self.growing = node
            if nodes[self.parent].name == tags.SCRIPT:  # The parser does not say if it was closed.
                nodes[node].flags |= flags.UNCLOSED

    def open_html(self, name: str, pairs: list[str], bits: int) -> None:
        """In `pairs`, each attribute's name is followed by its value."""
        tag = self._tag
        tag.size = 0
        tag.write_bytes(buffer.encode(name))
        for index in range(0, len(pairs), 2):
            write_attribute(tag, buffer.encode(pairs[index]), buffer.encode(pairs[index + 1]))
        if self.depth >= self.max_depth:
            raise self.limit_error("depth", "The nesting of elements")
        if tag.size > self.max_token:
            raise self.limit_error("token", "A tag")
        known = names.IDS.get(names.ascii_lower(name), 0)
        bits |= self._follower.flags_by_name[known]
        form = forms.WRITTEN_ATTRIBUTE
        node = self._arena.new_from(kinds.ELEMENT, known, bits, tag.data, 0, tag.size, form)
        self._arena.nodes[node].line = self.line
        self.open(node)

    def add_text(self, text: str) -> None:
        arena = self._arena
        data = buffer.encode(text)
        node = self.growing
        if node:
            self.check_growth(len(data))
            arena.extend_span(node, memory.pointer(data), 0, len(data))
        elif self.wants_content():
            self.append(self._new_leaf(kinds.TEXT, data))

    def check_growth(self, size: int) -> None:
        """Raise if `size` more bytes would take the growing text past the limit on tokens."""
        if self._arena.nodes[self.growing].length + size > self.max_token:
            line = self._arena.line_of(self.growing)
            raise limits.exceeded("token", self.max_token, "A text", line)

    def add_leaf(self, kind: int, data: str) -> None:
        self.growing = 0
        if kind == kinds.DOCTYPE or self.wants_content():
            self.append(self._new_leaf(kind, buffer.encode(data)))

    def add_doctype(self, name: str | None, public_id: str | None, system_id: str | None) -> None:
        self.add_leaf(kinds.DOCTYPE, f"{name or ''}\0{public_id or ''}\0{system_id or ''}")

    def _new_leaf(self, kind: int, data: bytes) -> int:
        if len(data) > self.max_token:
            raise self.limit_error("token", "A text" if kind == kinds.TEXT else "A tag or comment")
        node = self._arena.new_from(kind, 0, 0, memory.pointer(data), 0, len(data), forms.LITERAL)
        self._arena.nodes[node].line = self.line
        return node

    def describe_parent(self) -> str:
        return content.describe(self._arena, self.parent)

    def hold_input(self, size: int) -> None:
        """Say how much input the parser keeps, so that it counts towards `Limits.buffer`."""
        self._arena.held += size - self._input_held
        self._input_held = size

    def allows_expansion(self, made: int, read: int) -> bool:
        """Whether entities or repairs may make `made` bytes from `read` bytes of input."""
        return made <= self._limits.expansion * (read + _FREE_EXPANSION)

    def limit_error(self, name: str, what: str) -> LimitError:
        return limits.exceeded(name, getattr(self._limits, name), what, self.line)


def write_attribute(out: Buffer, name: bytes, value: bytes) -> None:
    """Write an attribute as it stands in a span whose form is `WRITTEN_ATTRIBUTE`."""
    out.write_byte(ord(" "))
    out.write_bytes(name)
    out.write_bytes(b'="')
    _write_escaped(out, memory.pointer(value), len(value))
    out.write_byte(ord('"'))


def _write_escaped(out: Buffer, data: Bytes, end: int) -> None:
    start = 0
    while start < end:
        at = memory.find_either(data, ord("&"), ord('"'), start, end)
        out.write(data, start, at)
        if at < end:
            out.write_bytes(b"&amp;" if data[at] == ord("&") else b"&quot;")
        start = at + 1
