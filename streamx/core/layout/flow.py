"""What all layouts share: which nodes a reader sees, their boxes, and the numbers of list items."""

from collections.abc import Collection

from streamx.core.base import buffer, patterns
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import boxes, display
from streamx.core.layout.int_stack import IntStack
from streamx.core.records import consumer, content, kinds
from streamx.core.records.arena import Arena
from streamx.core.records.consumer import Consumer
from streamx.core.syntax import tags, text

_INTEGER = patterns.lazy(r"\s*([-+]?[0-9]{1,9})")
_LARGEST_NUMBER = 2_000_000_000  # It fits a C integer.


class Flow(Consumer):
    """Turns nodes into boxes and runs of text. A subclass writes those in its own format."""

    def __init__(self) -> None:
        # For each open element: what `_enter` pushed, what it takes to restore, and its box.
        self._stack = IntStack()
        self._decoded = buffer.with_room(256)
        self._left_out: Collection[int] | None = None
        self._root = 0
        self._preformatted = 0  # How many open elements keep white space.
        self._is_ordered = False  # Whether the nearest list is.
        self._next_number = 1

    def lay_out(self, arena: Arena, root: int, left_out: Collection[int] | None) -> None:
        """Read a finished subtree, without the records in `left_out`. The root is never hidden."""
        self._root = root
        self._left_out = left_out
        consumer.feed(self, arena, root)

    def _enter(self, arena: Arena, element: int, tag: int, box: int) -> None:
        """A box other than `INLINE` starts."""

    def _leave(self, box: int) -> None:
        """A box other than `INLINE` ends."""

    def _add_text(self, arena: Arena, node: int, data: Bytes, start: int, end: int) -> None:
        """A text node has this span of UTF-8, which is not empty."""

    def _take(self, is_last: bool) -> str:
        """Return the output that is final and has not been taken yet."""
        return ""

    def _open(self, arena: Arena, element: int) -> bool:
        tag = display.tag_of(arena, element, True)
        box = display.box_of(tag)
        if box in (boxes.UNSHOWN, boxes.SOURCE):
            if element != self._root:
                return False
            box = boxes.INLINE
        if element != self._root and display.is_hidden(arena, element):
            return False
        if self._left_out is not None and element in self._left_out:
            if box >= boxes.BREAK:  # The words on either side stay apart, and so do columns.
                self._enter_box(arena, element, tag, box if box < boxes.BLOCK else boxes.BLOCK)
                self._close()
            return False
        self._enter_box(arena, element, tag, box)
        return True

    def _enter_box(self, arena: Arena, element: int, tag: int, box: int) -> None:
        if box != boxes.INLINE:
            self._enter(arena, element, tag, box)
        if box == boxes.PREFORMATTED:
            self._preformatted += 1
        elif box == boxes.LIST:
            self._stack.push(self._next_number)
            self._stack.push(self._is_ordered)
            self._is_ordered = tag == tags.OL
            self._next_number = integer_of(arena, element, "start", 1) if self._is_ordered else 1
        self._stack.push(box)

    def _close(self) -> None:
        box = self._stack.pop()
        if box == boxes.PREFORMATTED:
            self._preformatted -= 1
        elif box == boxes.LIST:
            self._is_ordered = self._stack.pop() != 0
            self._next_number = self._stack.pop()
        if box != boxes.INLINE:
            self._leave(box)

    def _leaf(self, arena: Arena, node: int) -> None:
        is_text = arena.nodes[node].kind in (kinds.TEXT, kinds.CDATA)
        if is_text and (self._left_out is None or node not in self._left_out):
            data = arena.bytes_of(node)
            start = arena.nodes[node].start
            end = arena.end_of(node)
            is_cut = start < end and data[start] & 0xC0 == 0x80
            if is_cut or not text.is_plain(data, start, end, arena.nodes[node].form):
                self._decoded.size = 0
                content.write_data(self._decoded, arena, node)
                data = self._decoded.data
                start = 0
                end = self._decoded.size
            if start < end:
                self._add_text(arena, node, data, start, end)

    def _take_number(self, arena: Arena, item: int) -> int:
        """Return the number of an item of an ordered list, and count it."""
        number = integer_of(arena, item, "value", self._next_number)
        self._next_number = min(number + 1, _LARGEST_NUMBER)
        return number


def integer_of(arena: Arena, element: int, attribute: str, default: int) -> int:
    """Return the integer that an attribute's value starts with."""
    if content.attributes_start(arena, element) == arena.end_of(element):
        return default
    value = content.attribute_of(arena, element, attribute)
    digits = None if value is None else _INTEGER.match(value)
    return default if digits is None else int(digits[1])


def is_space(byte: int) -> bool:
    """Whether the byte is white space for HTML."""
    return byte <= ord(" ") and (byte == ord(" ") or (0x09 <= byte <= 0x0D and byte != 0x0B))


def write_collapsed(out: Buffer, data: Bytes, start: int, end: int) -> None:
    """Append a span with one space for each run of white space."""
    out.reserve(end - start)
    target = out.data
    size = out.size
    follows_space = False
    for at in range(start, end):
        byte = data[at]
        is_blank = is_space(byte)
        target[size] = ord(" ") if is_blank else byte
        size += not (is_blank and follows_space)
        follows_space = is_blank
    out.size = size


def write_repeated(out: Buffer, byte: int, count: int) -> None:
    out.reserve(count)
    for at in range(out.size, out.size + count):
        out.data[at] = byte
    out.size += count
