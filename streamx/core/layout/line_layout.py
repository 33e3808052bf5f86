"""The layout for judging a page's text: bare lines, each with its block and the text in links."""

from streamx.core.base import buffer, utf8
from streamx.core.base.memory import Bytes
from streamx.core.layout import boxes, display, flow, prose
from streamx.core.layout.flow import Flow
from streamx.core.records import content
from streamx.core.records.arena import Arena


class LineLayout(Flow):
    """A table row is one line, with tabs between its cells. So is preformatted text, whole.

    It needs a finished tree, because its results refer to records.
    """

    def __init__(self, root: int) -> None:
        Flow.__init__(self)
        # Each has its text, the part of that in links, its block, and its first and last text node.
        self.lines: list[tuple[str, str, int, int, int]] = []
        self._text = buffer.with_room(1024)
        self._link_text = buffer.with_room(256)
        self._cells: list[str] = []
        self._block = root
        self._block_box = boxes.BLOCK
        self._first = self._last = 0
        self._is_in_link = False

    def _enter(self, arena: Arena, element: int, tag: int, box: int) -> None:
        if box >= boxes.BLOCK:
            self.end_line(self._preformatted > 0)
            self._stack.push(self._block)
            self._stack.push(self._block_box)
            self._block = element
            self._block_box = box
        elif box == boxes.BREAK:
            if self._preformatted or self._block_box == boxes.ROW:
                self._text.write_byte(ord("\n"))
            else:
                self.end_line(False)
        elif box == boxes.LINK:
            self._stack.push(self._is_in_link)
            self._is_in_link |= self._leads_away(arena, element)

    def _leave(self, box: int) -> None:
        if box >= boxes.BLOCK:
            self.end_line(self._preformatted > 0 or box == boxes.PREFORMATTED)
            self._block_box = self._stack.pop()
            self._block = self._stack.pop()
        elif box == boxes.CELL and self._preformatted:
            self._text.write_byte(ord("\t"))
        elif box == boxes.CELL:
            self._cells.append(prose.collapsed(self._text.to_str()))
            self._text.size = 0
        elif box == boxes.LINK:
            self._is_in_link = self._stack.pop() != 0

    def _leads_away(self, arena: Arena, anchor: int) -> bool:
        """The headings of a manual link to themselves."""
        if self._block_box == boxes.HEADING:
            return "#" not in (content.attribute_of(arena, anchor, "href") or "#")
        return display.has_attribute(arena, anchor, b"href")

    def _add_text(self, arena: Arena, node: int, data: Bytes, start: int, end: int) -> None:
        is_blank = utf8.stripped_start(data, start, end) == end
        if not is_blank:
            self._first = self._first or node
            self._last = node
            if self._is_in_link:
                self._link_text.write(data, start, end)
        if self._preformatted:
            self._text.write(data, start, end)
        elif self._text.size or not is_blank:
            flow.write_collapsed(self._text, data, start, end)

    def end_line(self, keeps_space: bool) -> None:
        if self._first:
            text = self._text.to_str()
            text = text.rstrip().lstrip("\n") if keeps_space else prose.collapsed(text)
            if self._cells:
                text = "\t".join([*self._cells, text]).rstrip()
            link_text = prose.collapsed(self._link_text.to_str()) if self._link_text.size else ""
            if text.strip("\u200b\ufeff"):
                self.lines.append((text, link_text, self._block, self._first, self._last))
        if self._cells:
            self._cells = []
        self._text.size = self._link_text.size = 0
        self._first = 0
