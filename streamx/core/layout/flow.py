"""What all layouts share: which nodes a reader sees, their boxes, and the numbers of list items."""

from collections.abc import Collection

from streamx.core.base import buffer, memory, patterns
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import boxes, display, prose, searches
from streamx.core.layout.int_stack import IntStack
from streamx.core.records import consumer, content
from streamx.core.records.arena import Arena
from streamx.core.records.consumer import Consumer
from streamx.core.syntax import tags

_INTEGER = patterns.lazy(r"\s*([-+]?)0*([0-9]{1,9})")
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
        self._tail = buffer.with_room(4)  # The end of the last text, with its last character whole.
        self._is_at_offset_edge = False  # Whether an `OFFSET` box has started or ended since then.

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

    def _open(self, arena: Arena, element: int) -> bool:
        tag = display.tag_of(arena, element, True)
        box = display.box_of(tag)
        if box in (boxes.UNSHOWN, boxes.SOURCE):
            if element != self._root:
                return False
            box = boxes.INLINE
        # A page that hides its whole body shows it with a script, once it has loaded.
        may_hide = element != self._root and tag not in (tags.HTML, tags.BODY)
        if may_hide and display.is_hidden(arena, element):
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
        if box == boxes.OFFSET:
            self._is_at_offset_edge = True
        elif box == boxes.PREFORMATTED:
            self._preformatted += 1
        elif box == boxes.LIST:
            self._stack.push(self._next_number)
            self._stack.push(self._is_ordered)
            self._is_ordered = tag == tags.OL
            self._next_number = integer_of(arena, element, "start", 1) if self._is_ordered else 1
        self._stack.push(box)

    def _close(self) -> None:
        box = self._stack.pop()
        if box == boxes.OFFSET:
            self._is_at_offset_edge = True
        elif box == boxes.PREFORMATTED:
            self._preformatted -= 1
        elif box == boxes.LIST:
            self._is_ordered = self._stack.pop() != 0
            self._next_number = self._stack.pop()
        if box != boxes.INLINE:
            self._leave(box)

    def _leaf(self, arena: Arena, node: int) -> None:
        data = arena.bytes_of(node)
        start = arena.nodes[node].start
        end = arena.end_of(node)
        if self._left_out is not None and node in self._left_out:
            end = start
        if start < end and not self._preformatted and data[start] <= ord(" "):
            # Most texts are only the source's indentation, of which one byte says enough.
            start = max(searches.find_non_space(data, start, end) - 1, start)
            if end - start == 1 and is_space(data[start]):
                self._add_text(arena, node, data, start, end)
                self._tail.size = 0
                end = start
        if start < end and self._needs_decoding(data, start, end):
            self._decoded.size = 0
            content.write_data(self._decoded, arena, node)
            data = self._decoded.data
            start = 0
            end = self._decoded.size
        if start < end:
            if self._is_at_offset_edge and self._would_join_digits(data, start, end):
                self._add_text(arena, node, memory.pointer(b" "), 0, 1)
            self._add_text(arena, node, data, start, end)
            self._is_at_offset_edge = False
            self._tail.size = 0
            self._tail.write(data, max(start, end - 4), end)

    def _would_join_digits(self, data: Bytes, start: int, end: int) -> bool:
        """As in `10<sup>3</sup>`, which must not become 103."""
        if self._preformatted or not self._tail.size:
            return False
        return prose.are_digits(self._tail.data, self._tail.size, data, start, end)

    def _needs_decoding(self, data: Bytes, start: int, end: int) -> bool:
        if data[start] & 0xC0 == 0x80:  # It must not complete a broken character before it.
            return True
        if self._preformatted:
            return memory.find_encoded(data, start, end) < end
        return memory.find_either(data, ord("&"), 0, start, end) < end  # CR is white space anyway.

    def _ignores(self, arena: Arena, element: int) -> bool:
        box = display.box_of(display.tag_of(arena, element, True))
        is_plain = box == boxes.INLINE or boxes.EMPHASIS <= box <= boxes.LINK
        return is_plain and not display.is_hidden(arena, element)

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
    if value is None:
        return default
    if 0 < len(value) < 10 and memory.is_ascii(value) and value.isdigit():
        return int(value)
    digits = _INTEGER.match(value)
    return default if digits is None else int(digits[1] + digits[2])


def is_space(byte: int) -> bool:
    """Whether the byte is white space for HTML."""
    return byte <= ord(" ") and (byte == ord(" ") or (0x09 <= byte <= 0x0D and byte != 0x0B))


def write_collapsed(out: Buffer, data: Bytes, start: int, end: int) -> None:
    """Append a span with one space for each run of white space."""
    while start < end:
        if is_space(data[start]):
            out.write_byte(ord(" "))
            start = searches.find_non_space(data, start, end)
        else:
            run_end = searches.find_extra_space(data, start + 1, end)
            run_end -= run_end < end and data[run_end - 1] == ord(" ")
            out.write(data, start, run_end)
            start = run_end


def write_repeated(out: Buffer, byte: int, count: int) -> None:
    out.reserve(count)
    for at in range(out.size, out.size + count):
        out.data[at] = byte
    out.size += count
