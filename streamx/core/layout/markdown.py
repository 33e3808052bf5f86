"""The layout of Markdown: CommonMark, with GitHub's tables and without raw HTML."""

from streamx.core.base import buffer, memory, utf8
from streamx.core.base.memory import Bytes
from streamx.core.layout import boxes, characters, display, flow, marks
from streamx.core.layout.containers import Containers
from streamx.core.layout.destinations import Destinations
from streamx.core.layout.fences import Fence
from streamx.core.layout.flow import Flow
from streamx.core.layout.inlines import Inlines
from streamx.core.layout.pipe_table import PipeTable
from streamx.core.records import content
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags

_NO_ROLE = ("presentation", "none")
_CONTEXT = 16  # How many bytes stay in the buffer once taken, for `Inlines` to look back at.


class Markdown(Flow):
    """Each element pushes one integer, which tells `_leave` what to undo."""

    def __init__(self, links: bool, images: bool, base_url: str | None) -> None:
        Flow.__init__(self)
        self._has_links = links
        self._has_images = images
        self._out = buffer.with_room(4096)
        self._taken = 0  # How much of `_out` has been.
        self._containers = Containers()
        self._inlines = Inlines(self._out, self._containers)
        self._fence = Fence(self._out, self._containers)
        self._table = PipeTable(self._out, self._containers.prefix)
        self._destinations = Destinations(base_url)
        self._url = buffer.with_room(256)
        self._list = self._last_list = 0  # Numbers that tell lists apart.

    def _take(self, is_last: bool) -> str:
        out = self._out
        if is_last:
            self._inlines.end_paragraph()
            self._containers.end(out)
        end = out.size - self._inlines.unsettled_size()
        if self._table.is_active:
            end = min(end, self._table.held_from)
        while self._taken < end < out.size and out.data[end] & 0xC0 == 0x80:
            end -= 1
        if end <= self._taken:
            return ""
        taken = memory.to_str(out.data, self._taken, end)
        dropped = max(end - _CONTEXT, 0)
        memory.copy(out.data, 0, out.data, dropped, out.size)
        out.size -= dropped
        self._table.held_from -= dropped
        self._taken = end - dropped
        return taken

    def _ignores(self, arena: Arena, element: int) -> bool:
        box = display.box_of(display.tag_of(arena, element, True))
        is_plain = box == boxes.INLINE or (box == boxes.LINK and not self._has_links)
        return is_plain and Flow._ignores(self, arena, element)

    def _add_text(self, arena: Arena, node: int, data: Bytes, start: int, end: int) -> None:
        if self._preformatted:
            self._fence.add_text(data, start, end)
        elif end - start == 1 and characters.is_blank(data[start]):
            self._inlines.add_space()
        else:
            if self._table.is_active and utf8.stripped_start(data, start, end) < end:
                self._check_table()
            self._inlines.add_text(data, start, end)

    def _check_table(self) -> None:
        """Something is about to be written while a table is held back."""
        if not self._table.is_in_cell:
            self._table.interrupt()
        elif self._table.is_full():
            self._table.give_up()

    def _enter(self, arena: Arena, element: int, tag: int, box: int) -> None:
        if self._preformatted:
            self._enter_in_code(arena, element, box)
        elif box <= boxes.BREAK:
            self._stack.push(self._enter_inline(arena, element, box))
        else:
            self._pass_block_edge(box)
            self._stack.push(self._enter_block(arena, element, tag, box))

    def _leave(self, box: int) -> None:
        if self._preformatted:
            if box >= boxes.BLOCK:
                self._fence.end_line()
            elif box == boxes.CELL:
                self._fence.add_byte(ord("\t"))
        elif box <= boxes.BREAK:
            self._leave_inline(box, self._stack.pop())
        else:
            self._pass_block_edge(box)
            self._leave_block(box, self._stack.pop())

    def _enter_in_code(self, arena: Arena, element: int, box: int) -> None:
        if box == boxes.CODE:
            self._fence.note_language(arena, element)
        elif box == boxes.BREAK:
            self._fence.add_byte(ord("\n"))
        elif box >= boxes.BLOCK:
            self._fence.end_line()

    def _enter_inline(self, arena: Arena, element: int, box: int) -> int:
        saved = 0
        if box == boxes.LINK:
            saved = self._start_link(arena, element) if self._has_links else 0
        elif box in (boxes.EMPHASIS, boxes.STRONG):
            saved = self._inlines.emphasis
            self._inlines.emphasis |= marks.BOLD if box == boxes.STRONG else marks.ITALIC
        elif box == boxes.CODE:
            saved = self._inlines.is_code
            self._inlines.is_code = True
        elif box == boxes.BREAK:
            self._inlines.add_line_break()
        elif box == boxes.IMAGE and self._has_images:
            self._add_image(arena, element)
        return saved

    def _leave_inline(self, box: int, saved: int) -> None:
        if box == boxes.LINK and saved:
            if self._table.is_active:
                self._check_table()
            self._inlines.end_link(saved == marks.TO_PAGE)
        elif box in (boxes.EMPHASIS, boxes.STRONG):
            self._inlines.emphasis = saved
        elif box == boxes.CODE:
            self._inlines.is_code = saved != 0
            self._inlines.code_ended = not saved

    def _start_link(self, arena: Arena, element: int) -> int:
        self._url.size = 0
        if not self._destinations.write(self._url, arena, element, b"href"):
            return 0
        self._inlines.start_link(self._url)
        return marks.TO_FRAGMENT if self._destinations.was_fragment else marks.TO_PAGE

    def _add_image(self, arena: Arena, image: int) -> None:
        """An image that a script loads later has a placeholder or nothing as its `src`."""
        self._url.size = 0
        if self._destinations.write(self._url, arena, image, b"src") or self._destinations.write(
            self._url, arena, image, b"data-src"
        ):
            if self._table.is_active:
                self._check_table()
            description = content.attribute_of(arena, image, "alt") or ""
            self._inlines.add_image(buffer.encode(description.strip()), self._url)

    def _pass_block_edge(self, box: int) -> None:
        if self._inlines.heading and box == boxes.BLOCK:
            self._inlines.add_space()
        else:
            if self._inlines.gap == marks.NO_BREAK:
                self._inlines.heading = 0  # Or an unclosed heading would take the rest of the page.
            self._inlines.end_paragraph()

    def _enter_block(self, arena: Arena, element: int, tag: int, box: int) -> int:
        if box in (boxes.BLOCK, boxes.PARAGRAPH):
            return 0
        if box in (boxes.CELL, boxes.ROW, boxes.ROW_GROUP):
            if self._table.is_active:
                self._enter_table_part(arena, element, tag, box)
            return 0
        if self._table.is_active:
            fits_cell = box not in (boxes.TABLE, boxes.PREFORMATTED) and self._table.is_in_cell
            if fits_cell and self._table.is_data():
                return self._list if box == boxes.LIST else 0  # Its text joins the cell's line.
            self._table.give_up()
        return self._enter_structure(arena, element, tag, box)

    def _enter_table_part(self, arena: Arena, element: int, tag: int, box: int) -> None:
        if self._table.is_in_cell:  # Only XML and edits can nest them so.
            self._table.give_up()
        elif box == boxes.CELL:
            columns = flow.integer_of(arena, element, "colspan", 1)
            rows = flow.integer_of(arena, element, "rowspan", 1)
            self._inlines.heading = 0
            self._table.start_cell(tag == tags.TH, columns, rows)
        elif box == boxes.ROW_GROUP:
            self._table.start_group(tag == tags.THEAD)

    def _enter_structure(self, arena: Arena, element: int, tag: int, box: int) -> int:
        """For a container, return whether it was opened. For a list, return the outer one too."""
        saved = 0
        if box == boxes.ITEM and self._containers.has_room():
            number = self._take_number(arena, element) if self._is_ordered else 0
            self._containers.open_item(self._list, self._is_ordered, number)
            saved = 1
        elif box == boxes.LIST:
            # Browsers indent a list that stands directly in a list, as if it were in the last item.
            saved = self._list + (self._list > 0 and self._containers.reopen_item(self._list))
            self._last_list = self._last_list % 2_000_000_000 + 2  # Even, to leave that bit free.
            self._list = self._last_list
        elif box == boxes.HEADING:
            self._inlines.heading = tag - tags.H1 + 1
        elif box == boxes.QUOTATION and self._containers.has_room():
            self._containers.open_quotation()
            saved = 1
        elif box == boxes.PREFORMATTED:
            self._fence.start(arena, element)
        elif box == boxes.RULE and not self._containers.is_at_start():
            self._containers.start_line(self._out, marks.PARAGRAPH_BREAK)
            self._out.write_bytes(b"---")
        elif box == boxes.TABLE and content.attribute_of(arena, element, "role") not in _NO_ROLE:
            self._table.start()
        return saved

    def _leave_block(self, box: int, saved: int) -> None:
        if saved & 1:
            self._containers.close()
        if box == boxes.LIST:
            self._list = saved & ~1
        elif box == boxes.HEADING:
            self._inlines.heading = 0
        elif box == boxes.PREFORMATTED:
            self._fence.end()
        elif self._table.is_active:
            if box == boxes.CELL:
                self._table.end_cell()
            elif box == boxes.ROW:
                self._table.end_row()
            elif box == boxes.TABLE:
                self._table.end()
