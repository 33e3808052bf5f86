"""Reading the rows of one table from its records."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from streamx.core.base import lock, memory
from streamx.core.layout import boxes, display, flow, prose
from streamx.core.layout.display import tags_shown_as
from streamx.core.layout.int_stack import IntStack
from streamx.core.layout.prose import TextWalk, collapse_space
from streamx.core.nodes import access
from streamx.core.nodes.links import resolve_in
from streamx.core.nodes.node import Element, Node
from streamx.core.records import content, kinds
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags
from streamx.tables.compact_row import CompactRow
from streamx.tables.grid import Grid
from streamx.tables.headers import Headers
from streamx.tables.row import Row

_NOT_CELL_TEXT = tags_shown_as("nothing") | {"table"}
_BATCH = 256  # Rows that are freed this soon never make the garbage collector run.


class TableReader:
    """Turns the `tr` elements of one table into `Row`s. `handlers.tables` is built on it.

    `number` becomes each row's `table`. The options are those of `handlers.tables`.

    >>> reader = streamx.TableReader()
    >>> page = streamx.parse("<table><tr><td rowspan=2>Tea<td>4<tr><td>5")
    >>> [reader.read_row(row).cells for row in page.select("tr")]
    [['Tea', '4'], ['Tea', '5']]
    """

    def __init__(
        self, number: int = 0, *, include_hidden: bool = False, links: bool = False
    ) -> None:
        self._number = number
        self._skips_hidden = not include_hidden
        self._reads_links = bool(links)
        self._caption = ""
        self._headers = Headers()
        self._group: object = None  # The parent of the last row that `read_row` got.
        self._cells = IntStack()  # The records of the current row's cells.
        self._spans = IntStack()
        self._has_markup = False  # Whether one of those cells has more than a text.
        self._text_walk: TextWalk | None = None
        self._batch: list[CompactRow] = []
        self._start_group("")

    def read_row(self, row: Element) -> Row | None:
        """Return the table's next row, or None if it is hidden or has no cells.

        >>> streamx.TableReader().read_row(streamx.parse("<table><th>Tea").find("tr"))
        Row(cells=['Tea'], table=0, is_header=True)
        """
        element = _checked(row)
        element._acquire()
        try:
            access.check_content(element._arena, element._index)
            if (group := row.parent) is not self._group:
                self._group = group
                self._start_group(group.name if isinstance(group, Element) else "")
            found = self._read_row(element._arena, element._index)
            return None if found is None else found.as_row()
        finally:
            lock.release()

    def read_caption(self, caption: Element) -> None:
        """Give the later rows this `caption`, unless the table already has one.

        >>> reader = streamx.TableReader()
        >>> page = streamx.parse("<table><caption>Teas<tr><td>Assam")
        >>> reader.read_caption(page.find("caption"))
        >>> reader.read_row(page.find("tr")).caption
        'Teas'
        """
        element = _checked(caption)
        element._acquire()
        try:
            access.check_content(element._arena, element._index)
            self._caption = self._caption or self._text_of(element._arena, element._index)
        finally:
            lock.release()

    def _read_rows(
        self,
        arena: Arena,
        parent: int,
        take: Callable[[list[CompactRow]], object],
        has_groups: bool,
    ) -> None:
        feet = []
        node = arena.nodes[parent].first
        while node:
            tag = _tag_of(arena, node)
            if tag == tags.TR:
                if (row := self._read_row(arena, node)) is not None:
                    self._batch.append(row)
                if len(self._batch) == _BATCH:
                    take(self._batch)
                    self._batch = []
            elif has_groups and arena.nodes[node].first and not self._is_hidden(arena, node):
                if tag == tags.TFOOT:
                    feet.append(node)  # HTML 4 had it before the body. A browser shows it last.
                elif tag != tags.TEMPLATE:
                    self._read_group(arena, node, take)
            node = arena.nodes[node].next
        for node in feet:
            self._read_group(arena, node, take)

    def _read_group(
        self, arena: Arena, group: int, take: Callable[[list[CompactRow]], object]
    ) -> None:
        self._start_group(content.name_of(arena, group))
        self._read_rows(arena, group, take, False)
        self._start_group("")

    def _start_group(self, name: str) -> None:
        self._group_name = name
        self._is_group_new = True
        self._grid: Grid | None = None  # Most groups have no spans, and need none.
        self._link_grid: Grid | None = None

    def _read_row(self, arena: Arena, element: int) -> CompactRow | None:
        if self._is_hidden(arena, element):
            return None
        texts = own = self._read_cells(arena, element)
        urls = self._urls(arena) if self._reads_links else None
        if self._grid is not None:
            texts = self._grid.add_row(own, self._spans)
        if urls is not None and self._link_grid is not None:
            urls = self._link_grid.add_row(urls, self._spans)
        if not texts:
            return None
        row = CompactRow.__new__(CompactRow)
        row.cells = texts
        row.table = self._number
        row.is_header = self._is_header(arena, own, texts)
        row.caption = self._caption
        row.links = urls if urls is not None and any(urls) else ()
        row.split_numbers = self._split_numbers(arena, own, texts) if self._has_markup else ()
        return row

    def _read_cells(self, arena: Arena, row: int) -> list[str]:
        own = []
        self._cells.size = self._spans.size = 0
        self._has_markup = False
        cell = arena.nodes[row].first
        while cell:
            tag = _tag_of(arena, cell)
            if tag in (tags.TD, tags.TH) and not self._is_hidden(arena, cell):
                own.append(self._text_of(arena, cell))
                self._cells.push(cell)
                self._note_span(flow.integer_of(arena, cell, "colspan", 1))
                self._note_span(flow.integer_of(arena, cell, "rowspan", 1))
            cell = arena.nodes[cell].next
        return own

    def _note_span(self, span: int) -> None:
        self._spans.push(span)
        if span != 1 and self._grid is None:
            self._grid = Grid()
            self._link_grid = Grid() if self._reads_links else None

    def _is_header(self, arena: Arena, own: list[str], texts: list[str]) -> bool:
        is_in_doubt = self._headers.is_open or self._is_group_new or self._group_name == "thead"
        if not (is_in_doubt or texts in self._headers.rows):
            return False
        self._is_group_new = False
        is_th = []
        scopes = []
        for at in range(self._cells.size):
            cell = self._cells.items[at]
            is_th.append(_tag_of(arena, cell) == tags.TH)
            if scope := content.attribute_of(arena, cell, "scope"):
                scopes.append(scope.lower().removesuffix("group"))
        return self._headers.judge(self._group_name, is_th, scopes, own, texts)

    def _is_hidden(self, arena: Arena, element: int) -> bool:
        return self._skips_hidden and display.is_hidden(arena, element)

    def _text_of(self, arena: Arena, cell: int) -> str:
        if only := self._only_text(arena, cell):
            text = content.data_of(arena, only)
        elif arena.nodes[cell].first:
            text = self._walk(arena, cell).joined(ord(" "))
            self._has_markup = True
        else:
            return ""
        return prose.collapsed(text) if memory.is_ascii(text) else collapse_space(text)

    def _only_text(self, arena: Arena, cell: int) -> int:
        """Return the text node that is all of a cell's content, bare or in a link, or 0."""
        node = arena.nodes[cell].first
        is_in_link = _tag_of(arena, node) == tags.A and not arena.nodes[node].next
        return prose.only_text(
            arena, node if is_in_link and not self._is_hidden(arena, node) else cell, False
        )

    def _walk(self, arena: Arena, cell: int) -> TextWalk:
        if self._text_walk is None:
            self._text_walk = prose.walk(arena, cell, True)
        walk = self._text_walk
        walk.set_up(arena, cell, True)
        walk.skips_hidden = self._skips_hidden
        walk.skipped_names = _NOT_CELL_TEXT
        walk.as_html = True
        return walk

    def _split_numbers(self, arena: Arena, own: list[str], texts: list[str]) -> Sequence[int]:
        split = None
        for at in range(self._cells.size):
            cell = self._cells.items[at]
            if _has_spaced_digits(own[at]) and self._has_split_digits(arena, cell, own[at]):
                split = split or set()
                split.add(own[at])
        return () if split is None else [at for at, text in enumerate(texts) if text in split]

    def _has_split_digits(self, arena: Arena, cell: int, text: str) -> bool:
        return self._walk(arena, cell).figures().count("|") > text.count("|")

    def _urls(self, arena: Arena) -> list[str]:
        urls = []
        for at in range(self._cells.size):
            href = self._first_href(arena, self._cells.items[at])
            urls.append("" if href is None else resolve_in(arena.info, href, None))
        return urls

    def _first_href(self, arena: Arena, cell: int) -> str | None:
        """A link within the page, as to a footnote, counts only if the cell has no other."""
        fragment = None
        node = arena.nodes[cell].first
        while node:
            tag = _tag_of(arena, node)
            is_element = arena.nodes[node].kind == kinds.ELEMENT
            if tag in (tags.TABLE, tags.TEMPLATE) or (is_element and self._is_hidden(arena, node)):
                node = arena.after(node, cell)
                continue
            href = content.attribute_of(arena, node, "href") if tag == tags.A else None
            if href is not None and not href.startswith("#"):
                return href
            fragment = fragment or href
            node = arena.following(node, cell)
        return fragment


def read_table(
    reader: TableReader, table: Node, take: Callable[[list[CompactRow]], object]
) -> None:
    """Pass the rows of a complete table to `take`, in batches. A fragment may stand for a table."""
    with lock.HELD:
        reader._read_rows(table._arena, table._index, take, True)
    if reader._batch:
        take(reader._batch)


def is_left_out(table: Node, shown: Node | None, include_hidden: bool) -> bool:
    """Whether the table is hidden, or in a template or a hidden part of another table.

    The search ends at `shown`, an ancestor that is known not to be.
    """
    with lock.HELD:
        arena = table._arena
        node = table._index
        while node and (shown is None or node != shown._index):
            tag = _tag_of(arena, node)
            is_part = display.box_of(tag) in (boxes.TABLE, boxes.ROW_GROUP, boxes.ROW, boxes.CELL)
            if tag == tags.TEMPLATE or (
                is_part and not include_hidden and display.is_hidden(arena, node)
            ):
                return True
            node = arena.nodes[node].parent
    return False


def _checked(element: object) -> Element:
    if not isinstance(element, Element):
        raise TypeError(f"A TableReader reads an Element, not {element!r:.60}.")
    return element


def _tag_of(arena: Arena, node: int) -> int:
    if arena.nodes[node].kind != kinds.ELEMENT:
        return tags.UNKNOWN
    return display.tag_of(arena, node, True)


def _has_spaced_digits(text: str) -> bool:
    follows_digit = follows_gap = False
    for character in text:
        is_digit = "0" <= character <= "9" or (character > "\x7f" and character.isdigit())
        if is_digit and follows_gap:
            return True
        follows_gap = follows_digit and character.isspace()
        follows_digit = is_digit
    return False
