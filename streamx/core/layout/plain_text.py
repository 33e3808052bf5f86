"""The layout of plain text: blocks are lines, items have markers, and tabs separate cells."""

from streamx.core.base import buffer, memory
from streamx.core.base.memory import Bytes
from streamx.core.layout import boxes, display, flow
from streamx.core.layout.flow import Flow
from streamx.core.records import flags
from streamx.core.records.arena import Arena

_WIDEST_INDENT = 40  # Or the output would grow with the square of a list's depth.


class PlainText(Flow):
    """A gap is written only once there is text on both sides of it."""

    def __init__(self) -> None:
        Flow.__init__(self)
        self._out = buffer.with_room(4096)
        self._has_text = False
        self._indent = 0
        # The gap before the next text.
        self._breaks = 0
        self._tabs = 0
        self._has_space = False
        self._marker = buffer.with_room(64)  # An item's bullet or number, in place of the indent.
        # Whether the last cell has no text yet. The second outlasts the rows of a nested table.
        self._is_at_cell_start = False
        self._is_cell_empty = False

    def _take(self, is_last: bool) -> str:
        if is_last and self._has_text:
            self._out.write_byte(ord("\n"))
        taken = self._out.to_str()
        self._out.size = 0
        return taken

    def _open(self, arena: Arena, element: int) -> bool:
        """An image or an icon shows no text, so its long attributes need not be read."""
        is_empty = not (arena.nodes[element].first or arena.nodes[element].flags & flags.OPEN)
        if is_empty and display.box_of(display.tag_of(arena, element, True)) <= boxes.IMAGE:
            return False
        return Flow._open(self, arena, element)

    def _enter(self, arena: Arena, element: int, tag: int, box: int) -> None:
        if box == boxes.BREAK:
            if not self._is_at_cell_start and (self._preformatted or self._breaks < 2):
                self._breaks += 1
        elif box == boxes.CELL:
            self._is_at_cell_start = self._is_cell_empty = True
        elif box >= boxes.BLOCK:
            self._pass_block_edge(box)
            if box == boxes.ITEM:
                self._start_item(arena, element)

    def _leave(self, box: int) -> None:
        if box == boxes.CELL:
            if not self._is_cell_empty:
                self._breaks = 0  # A block at the end of a cell does not end the row's line.
            self._tabs += 1
        elif box >= boxes.BLOCK:
            if box == boxes.ITEM:
                self._indent = self._stack.pop()
                self._marker.size = 0
            self._pass_block_edge(box)

    def _pass_block_edge(self, box: int) -> None:
        if box == boxes.ROW:
            self._tabs = 0
            self._is_at_cell_start = False
        if not self._is_at_cell_start:
            has_margin = box >= boxes.PARAGRAPH and not (box == boxes.LIST and self._indent)
            # Neighbours share a gap, as margins do in CSS.
            self._breaks = max(self._breaks, 2 if has_margin else 1)

    def _start_item(self, arena: Arena, item: int) -> None:
        # An item that begins with a list has its own marker still to be written.
        if not self._marker.size:
            flow.write_repeated(self._marker, ord(" "), self._indent)
        start = min(self._marker.size, _WIDEST_INDENT)
        self._marker.size = start
        if self._is_ordered:
            self._marker.write_bytes(f"{self._take_number(arena, item)}. ".encode())
        else:
            self._marker.write_bytes(b"- ")
        self._stack.push(self._indent)
        self._indent = min(self._indent + self._marker.size - start, _WIDEST_INDENT)

    def _add_text(self, arena: Arena, node: int, data: Bytes, start: int, end: int) -> None:
        if self._preformatted:
            self._add_lines(data, start, end)
        elif end - start == 1 and flow.is_space(data[start]):
            self._has_space = True
        else:
            self._add_words(data, start, end)

    def _add_words(self, data: Bytes, start: int, end: int) -> None:
        self._has_space |= flow.is_space(data[start])
        while start < end and flow.is_space(data[start]):
            start += 1
        if start < end:
            self._write_gap()
            flow.write_collapsed(self._out, data, start, end)
            self._has_space = flow.is_space(data[end - 1])
            self._out.size -= self._has_space

    def _add_lines(self, data: Bytes, start: int, end: int) -> None:
        while start < end:
            line_end = memory.find_byte(data, ord("\n"), start, end)
            if start < line_end:
                self._write_gap()
                self._out.write(data, start, line_end)
            self._breaks += line_end < end
            start = line_end + 1

    def _write_gap(self) -> None:
        if self._breaks or not self._has_text:
            flow.write_repeated(self._out, ord("\n"), self._breaks if self._has_text else 0)
            if self._marker.size:
                self._out.write(self._marker.data, 0, self._marker.size)
            elif self._indent:
                flow.write_repeated(self._out, ord(" "), self._indent)
            flow.write_repeated(self._out, ord("\t"), self._tabs)
        elif self._tabs or self._marker.size:
            flow.write_repeated(self._out, ord("\t"), self._tabs)
            self._out.write_bytes(self._marker.to_bytes().lstrip())
        elif self._has_space:
            self._out.write_byte(ord(" "))
        self._has_text = True
        self._breaks = self._tabs = 0
        self._marker.size = 0
        self._has_space = self._is_at_cell_start = self._is_cell_empty = False
