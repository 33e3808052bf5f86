"""Changes an element's attributes in its span, without decoding those that stay.

The span keeps its form, and each value that stays keeps its bytes and its quotes.
"""

from collections.abc import Mapping

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.records import content, flags
from streamx.core.records.arena import Arena
from streamx.core.syntax import attributes, forms, text
from streamx.core.syntax.attributes import AttributeScanner

# Shared by all edits, which run under the lock and call nothing of the user's.
_span = Buffer(0)
_seen = Buffer(0)
_LARGEST_KEPT = 1 << 16


class NamePattern:
    """An attribute's name, or with a final `*` the start of names. HTML ignores its case."""

    def __init__(self, name: str, may_be_prefix: bool) -> None:
        self._is_prefix = may_be_prefix and name.endswith("*")
        self.exact = buffer.encode(name.removesuffix("*") if self._is_prefix else name)
        self.lower = self.exact.lower()

    def matches(self, data: Bytes, start: int, end: int, is_xml: bool) -> bool:
        if end - start != len(self.exact) and not self._is_prefix:
            return False
        if is_xml:
            return attributes.starts_with(data, start, end, self.exact, False)
        return attributes.starts_with(data, start, end, self.lower, True)


class AttributeEdit:
    """What `edit_attrs` returns. It never changes, so parses and threads can share one."""

    def __init__(
        self, keep: tuple[str, ...] | None, drop: tuple[str, ...], values: Mapping[str, str]
    ) -> None:
        self._arguments = (keep, drop, dict(values))
        self._keeps_all = keep is None
        self._kept = [NamePattern(name, True) for name in keep or ()]
        self._dropped = [NamePattern(name, True) for name in drop]
        self._assigned = [NamePattern(name, False) for name in values]
        self._values = [buffer.encode(value) for value in values.values()]
        self._added = Buffer(0)  # All the assigned attributes, as HTML.
        for name, value in zip(self._assigned, self._values, strict=True):
            self._add(name, value)

    def _add(self, name: NamePattern, value: bytes) -> None:
        _append(self._added, name.lower, value)

    def __reduce__(self) -> tuple[object, ...]:
        return AttributeEdit, self._arguments

    def __repr__(self) -> str:
        return "streamx.edit_attrs(keep={!r}, drop={!r}, set={!r})".format(*self._arguments)

    def apply(self, arena: Arena, node: int) -> bool:
        """Edit an element. Return whether that changed it."""
        start = content.attributes_start(arena, node)
        end = arena.end_of(node)
        if start == end and not self._assigned:
            return False
        data = arena.bytes_of(node)
        form = arena.nodes[node].form
        is_xml = arena.nodes[node].flags & flags.XML != 0
        if not arena.nodes[node].flags & flags.FOREIGN and self._only_adds(data, start, end):
            out = _new_span(arena, node, end)
            out.write(self._added.data, 0, self._added.size)
            replace_span(arena, node, out)
            return True
        out = _new_span(arena, node, start)
        seen = _zeros(len(self._assigned))
        is_changed = False
        scanner = AttributeScanner.__new__(AttributeScanner)
        scanner.position = start
        while scanner.position < end and scanner.next(data, end):
            index = index_in(self._assigned, data, scanner, is_xml)
            if index >= 0:
                if not seen.data[index]:
                    seen.data[index] = 1
                    is_changed |= _assign(out, data, scanner, form, self._values[index])
            elif self._stays(data, scanner, is_xml):
                _copy_attribute(out, data, scanner)
            else:
                is_changed = True
        has_case = arena.nodes[node].flags & flags.FOREIGN != 0
        for index in range(len(self._assigned)):
            if not seen.data[index]:
                name: NamePattern = self._assigned[index]
                _append(out, name.exact if has_case else name.lower, self._values[index])
                is_changed = True
        if is_changed:
            replace_span(arena, node, out)
        return is_changed

    def _only_adds(self, data: Bytes, start: int, end: int) -> bool:
        """Whether the attributes in a span certainly stay, so that they need not be read."""
        if self._dropped or not (self._keeps_all and self._assigned):
            return False
        if start == end or data[end - 1] != ord('"'):
            return False
        for name in self._assigned:  # noqa: SIM110
            if attributes.contains(data, start, end, name.lower):
                return False
        return True

    def _stays(self, data: Bytes, scanner: AttributeScanner, is_xml: bool) -> bool:
        if index_in(self._dropped, data, scanner, is_xml) >= 0:
            return False
        if self._keeps_all or index_in(self._kept, data, scanner, is_xml) >= 0:
            return True
        # The names inside the element depend on its namespace declarations.
        return is_xml and index_in(_DECLARATIONS, data, scanner, True) >= 0


_DECLARATIONS = [NamePattern("xmlns", False), NamePattern("xmlns:*", True)]


def can_edit(arena: Arena, node: int, name: bytes) -> bool:
    """Whether `edit_one` can be used: the name is valid, and reads back as it is written."""
    if arena.nodes[node].flags & (flags.SVG | flags.MATHML | flags.UNQUALIFIED):
        return False
    letters = memory.pointer(name)
    for at in range(len(name)):
        byte = letters[at]
        if not (ord("a") <= byte <= ord("z") or ord("0") <= byte <= ord(":") or byte in b"-_."):
            return False
    return len(name) > 0


def edit_one(arena: Arena, node: int, name: bytes, value: bytes | None) -> None:
    """Set an attribute to a value that has no NUL, or with None remove it."""
    start = content.attributes_start(arena, node)
    end = arena.end_of(node)
    data = arena.bytes_of(node)
    form = arena.nodes[node].form
    out = _new_span(arena, node, start)
    scanner = AttributeScanner.__new__(AttributeScanner)
    scanner.position = start
    while scanner.position < end and scanner.next(data, end):
        if scanner.name_end - scanner.name_start != len(name) or not attributes.starts_with(
            data, scanner.name_start, end, name, form == forms.ATTRIBUTE
        ):
            _copy_attribute(out, data, scanner)
        elif value is not None:
            _assign(out, data, scanner, form, value)
            value = None
    if value is not None:
        _append(out, name, value)
    replace_span(arena, node, out)


def index_in(names: list[NamePattern], data: Bytes, scanner: AttributeScanner, is_xml: bool) -> int:
    """Return the index of the first pattern that the scanner's attribute matches, or -1."""
    for index in range(len(names)):
        name: NamePattern = names[index]
        if name.matches(data, scanner.name_start, scanner.name_end, is_xml):
            return index
    return -1


def _zeros(count: int) -> Buffer:
    _seen.size = 0
    for _ in range(count):
        _seen.write_byte(0)
    return _seen


def _new_span(arena: Arena, node: int, end: int) -> Buffer:
    """Return a buffer that has the element's span up to the offset `end`."""
    global _span
    if _span.capacity > _LARGEST_KEPT:
        _span = Buffer(0)
    out = _span
    out.size = 0
    out.write(arena.bytes_of(node), arena.nodes[node].start, end)
    return out


def replace_span(arena: Arena, node: int, out: Buffer) -> None:
    arena.set_span(node, out.data, 0, out.size, arena.nodes[node].form)
    arena.nodes[node].flags |= flags.EDITED


def _copy_attribute(out: Buffer, data: Bytes, scanner: AttributeScanner) -> None:
    out.write_byte(ord(" "))
    if scanner.value_start < scanner.value_end:
        out.write(data, scanner.name_start, scanner.position)
    else:  # Without quotes, the next attribute could be read as its value.
        out.write(data, scanner.name_start, scanner.name_end)
        out.write_bytes(b'=""')


def _assign(out: Buffer, data: Bytes, scanner: AttributeScanner, form: int, value: bytes) -> bool:
    """Write the scanner's attribute with this value. Return whether it had another."""
    old = buffer.with_room(scanner.value_end - scanner.value_start)
    text.write_text(old, data, scanner.value_start, scanner.value_end, form)
    if old.size == len(value) and attributes.starts_with(old.data, 0, old.size, value, False):
        _copy_attribute(out, data, scanner)
        return False
    out.write_byte(ord(" "))
    out.write(data, scanner.name_start, scanner.name_end)
    write_value(out, value)
    return True


def _append(out: Buffer, name: bytes, value: bytes) -> None:
    out.write_byte(ord(" "))
    out.write_bytes(name)
    write_value(out, value)


def write_value(out: Buffer, value: bytes) -> None:
    data = memory.pointer(value)
    start = 0
    out.write_bytes(b'="')
    for at in range(len(value)):
        if data[at] in b'&"\r':
            out.write(data, start, at)
            start = at + 1
            if data[at] == ord("&"):
                out.write_bytes(b"&amp;")
            else:
                out.write_bytes(b"&quot;" if data[at] == ord('"') else b"&#13;")
    out.write(data, start, len(value))
    out.write_byte(ord('"'))
