"""A subtree as one run of bytes, for pickles.

Each record, in document order, is seven variable-length numbers and then its span.
"""

import zlib

from streamx.core.base import memory
from streamx.core.base.buffer import Buffer
from streamx.core.records import flags, kinds
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.syntax import names, tags

# Records hold tag names as numbers, so a pickle is good only with the same list of names.
_FORMAT = zlib.crc32(" ".join(["2", *names.NAMES]).encode())

Packed = tuple[int, bytes, str | None, str, str | None, bool, bool, str | None]


def pack(arena: Arena, root: int) -> Packed:
    out = Buffer(64)
    node = root
    closed = 0  # How many elements end between the last record and this one.
    while True:
        _write_number(out, closed)
        _write_number(out, arena.nodes[node].kind)
        _write_number(out, arena.nodes[node].name)
        _write_number(out, arena.nodes[node].form)
        _write_number(out, arena.nodes[node].flags & flags.INTRINSIC)
        _write_number(out, arena.line_of(node))
        _write_number(out, arena.nodes[node].length)
        out.write(arena.bytes_of(node), arena.nodes[node].start, arena.end_of(node))
        closed = 0
        if arena.nodes[node].first:
            node = arena.nodes[node].first
            continue
        while node != root and not arena.nodes[node].next:
            node = arena.nodes[node].parent
            closed += 1
        if node == root:
            break
        node = arena.nodes[node].next
        closed += 1
    info = arena.info
    records = out.to_bytes()
    facts = info.base_url, info.encoding, info.context, info.quirks, info.is_xml, info.base_href
    return _FORMAT, records, *facts


def _write_number(out: Buffer, number: int) -> None:
    while number >= 0x80:
        out.write_byte(number & 0x7F | 0x80)
        number >>= 7
    out.write_byte(number)


def unpack(packed: Packed) -> Arena:
    """Return a new arena, whose record 1 is the root."""
    if packed[0] != _FORMAT:
        raise _unreadable(
            "This node was pickled by another version of streamx. Load it with that one and "
            "pass on its markup instead."
        )
    info = DocumentInfo()
    info.base_url, info.encoding, info.context, info.quirks, info.is_xml, info.base_href = packed[
        2:
    ]
    arena = Arena(info, 4)
    reader = _Reader(packed[1])
    last = reader.record(arena, 0)
    while reader.position < len(reader.data):
        last = reader.record(arena, last)
    return arena


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.position = 0

    def record(self, arena: Arena, last: int) -> int:
        parent = last
        for _ in range(self._number(arena.count)):
            parent = arena.nodes[parent].parent
        kind = self._number(kinds.COUNT - 1)
        name = self._number(tags.COUNT - 1)
        form = self._number(0xFF)
        bits = self._number(flags.INTRINSIC) & flags.INTRINSIC
        line = self._number(0x7FFFFFFFFF)
        length = self._number(0x7FFFFFFF)
        start = self.position
        self.position += length
        if self.position > len(self.data) or not kind or (last and not parent):
            raise _damaged()
        data = memory.pointer(self.data)
        node = arena.new_from(kind, name, bits, data, start, self.position, form)
        arena.nodes[node].line = line
        if parent:
            arena.link(parent, node, 0)
        return node

    def _number(self, most: int) -> int:
        number = shift = 0
        while self.position < len(self.data) and shift < 42:
            byte = self.data[self.position]
            self.position += 1
            number |= (byte & 0x7F) << shift
            shift += 7
            if byte < 0x80 and number <= most:
                return number
        raise _damaged()


def _damaged() -> Exception:
    return _unreadable("The pickle of this node is damaged. Make it again.")


def _unreadable(message: str) -> Exception:
    from pickle import UnpicklingError  # Slow to import, and the command starts without it.

    return UnpicklingError(message)
