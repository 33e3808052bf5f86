"""Reading tables, a row at a time."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import chain, count, groupby

from streamx import OMIT, Element, HandlerSet, on_close, on_open, resolve_link, watch

from ._base import AWAITING_BASE
from ._grid import Grid
from ._headers import Headers
from ._region import Region
from ._words import COMPLICATIONS, MAYBE_HIDDEN, SEPARATORS, collapse, line_of
from .visible import CELLS, NEVER_SHOWN, is_hidden

# Rows without these take a fast path. Matching them as a key costs far less than checking each
# cell.
_NOT_PLAIN = f"{COMPLICATIONS}, [colspan], [rowspan], input"
_NOT_CELL_TEXT = NEVER_SHOWN | {"table"}
_GROUPS = frozenset({"thead", "tbody", "tfoot"})
_HOLDS_ROWS = "table, thead, tbody, tfoot"
_PARTS = _GROUPS | CELLS | {"table", "tr"}
_SPACED_DIGITS = re.compile(r"\d\s\d")
_RUN_LENGTH = 512
_SPARE_TABLES = 64  # How many ended tables may be remembered.


@dataclass(slots=True)
class Row:
    """A row that `tables` found, with the text of its `cells` and the number of its `table`.

    >>> _ = streamx.scan("<table><tr><td colspan=2>Tea<td>4", streamx.handlers.tables(print))
    Row(cells=['Tea', 'Tea', '4'], table=0, is_header=False)
    """

    cells: list[str]  # A cell that spans several columns or rows is repeated in each.
    table: int  # Counts the page's selected tables from 0, in the order of their start tags.
    is_header: bool = False  # Whether the row names the columns, at the top or further down.
    caption: str = field(default="", repr=False, compare=False)  # That of its table.
    # With `links=True`, the URL of each cell's link, or "". It is empty if no cell has a link.
    links: Sequence[str] = field(default=(), repr=False, compare=False)
    # The columns in which a tag may be what separates digits, as in `19<sup>999</sup>`.
    split_numbers: Sequence[int] = field(default=(), repr=False, compare=False)


def tables(
    emit: Callable[[Row], object],
    selector: str = "table",
    *,
    include_hidden: bool = False,
    links: bool = False,
    emit_run: Callable[[int, list[list[str]]], object] | None = None,
) -> HandlerSet:
    """Call `emit` with a `Row` as each row ends, in the tables that match `selector`.

    A nested table has rows of its own, and its text is not part of the cell around it. Hidden rows,
    cells and text are left out, unless `include_hidden` is true. With `links`, each row has the
    resolved URLs of its cells' links.

    `emit_run` is for speed. It gets runs of plain data rows in place of `emit`, as the table's
    number and a list of each row's cells. A run waits for a few hundred rows, or the next `Row`.

    >>> page = "<table><tr><th>Tea<th>Price<tr><td>Assam<td>4"
    >>> _ = streamx.scan(page, streamx.handlers.tables(print))
    Row(cells=['Tea', 'Price'], table=0, is_header=True)
    Row(cells=['Assam', '4'], table=0, is_header=False)
    """
    Element("table").matches(selector)  # Check it alone, so that an error quotes the caller's text.
    if emit_run is None:
        reader = _Reader(emit, include_hidden, links)
    else:
        reader = _RunReader(emit, include_hidden, links, emit_run)
    table = f"table:is({selector})"
    rows = "tr" if selector == "table" else f"{table} > tr, {table} > * > tr"
    handlers = {
        ".startDocument": reader.reset,
        f"{_NOT_PLAIN}, a[href]" if links else _NOT_PLAIN: on_open(watch(reader.note_complication)),
        table: on_open(watch(reader.open_table)),
        rows: watch(reader.read_row),
        "caption" if selector == "table" else f"{table} > caption": watch(reader.read_caption),
        "table": OMIT,  # A layout table's row must not hold a huge table in its cell.
        ".endDocument": reader.finish,
    }
    opened = {_HOLDS_ROWS: on_open(watch(reader.open_groups.add))}
    closed = {_HOLDS_ROWS: on_close(reader.open_groups.discard)}
    return HandlerSet(
        [AWAITING_BASE if links else {}, reader.left_out.handlers, opened, closed, handlers]
    )


@dataclass(slots=True)
class _Table:
    number: int
    headers: Headers = field(default_factory=Headers)
    group: Element | None = None  # The parent of the last row.
    grid: Grid = field(default_factory=Grid)
    link_grid: Grid = field(default_factory=Grid)
    caption: str = ""
    is_group_shown: bool = True
    is_group_live: bool = True  # Rows arrive as they are parsed, not all at the group's end.


class _Reader:
    def __init__(self, emit: Callable[[Row], object], include_hidden: bool, links: bool) -> None:
        self._reads_links = links
        self._emit = emit
        self._include_hidden = include_hidden
        self.left_out = Region(f"template, {MAYBE_HIDDEN}", self._is_left_out)
        self.open_groups: set[Element] = set()
        self.reset()

    def reset(self) -> None:
        self.open_groups.clear()
        self._numbers = count()
        self._tables: dict[Element, _Table] = {}
        self._most_tables = _SPARE_TABLES
        self._plain_in: _Table | None = None  # The table whose next row may take the fast path.

    def finish(self) -> None:
        self.reset()

    def note_complication(self, element: Element) -> None:
        self._plain_in = None

    def open_table(self, element: Element) -> None:
        if len(self._tables) > self._most_tables:
            self._tables = {up: self._tables[up] for up in element.parents if up in self._tables}
            self._most_tables = 2 * len(self._tables) + _SPARE_TABLES
        self._table_of(element)

    def read_caption(self, caption: Element) -> None:
        if (table := self._tables.get(caption.parent)) is not None:
            table.caption = table.caption or line_of(caption, _NOT_CELL_TEXT, self._include_hidden)

    def read_row(self, row: Element) -> None:
        table = self._plain_in
        if table is None or row.parent is not table.group:
            self._read_any_row(row)
            return
        texts = row.child_texts(strip=True)
        together = "".join(texts)  # One look at all cells costs less than `collapse` on each.
        if "  " in together or not together.isprintable():
            texts = list(map(collapse, texts))
        if texts in table.headers.rows:
            self._read_any_row(row)
        elif texts:
            self._emit(Row(texts, table.number, False, table.caption))

    def _read_any_row(self, row: Element) -> None:
        group = row.parent
        # Under other parsers and in fragments, a row may lack a group or a table.
        table = self._table_of(group.parent if group.name in _GROUPS else group)
        if table is None:
            return
        if table.group is not group:
            table.group, table.grid, table.link_grid = group, Grid(), Grid()
            table.is_group_shown = group not in self.left_out
            # With `parent_first`, a row may arrive long after `note_complication` ran for it.
            table.is_group_live = group in self.open_groups
        if not table.is_group_shown or self._is_left_out(row):
            return
        cells = [
            cell
            for cell in row.children
            if isinstance(cell, Element) and cell.name in CELLS and not self._is_left_out(cell)
        ]
        own = [line_of(cell, _NOT_CELL_TEXT, self._include_hidden) for cell in cells]
        urls = []
        if self._reads_links:
            urls = table.link_grid.add_row((cell, self._url_in(cell)) for cell in cells)
        if texts := table.grid.add_row(zip(cells, own, strict=True)):
            is_header = table.headers.judge(group.name, cells, own, texts)
            split = _split_numbers(cells, own, texts)
            links = urls if any(urls) else ()
            self._emit(Row(texts, table.number, is_header, table.caption, links, split))
        may_be_header = table.headers.is_open or group.name == "thead"
        is_plain = table.is_group_live and not (may_be_header or table.grid.hanging)
        self._plain_in = table if is_plain else None

    def _url_in(self, cell: Element) -> str:
        """Return the first link's URL. A link within the page, as to a footnote, comes last."""
        links = [link for link in cell.select("a[href]") if self._is_shown_in(link, cell)]
        if not links:
            return ""
        link = min(links, key=lambda link: link["href"].startswith("#"))
        return resolve_link(link["href"], link)

    def _is_shown_in(self, element: Element, cell: Element) -> bool:
        while element is not cell:
            if element.name == "table" or (not self._include_hidden and is_hidden(element)):
                return False
            element = element.parent
        return True

    def _table_of(self, element: Element) -> _Table | None:
        if element not in self._tables and element not in self.left_out:
            self._tables[element] = _Table(next(self._numbers))
        return self._tables.get(element)

    def _is_left_out(self, element: Element) -> bool:
        """A hidden `div` does not count: it is most often a tab, whose tables are wanted."""
        if element.name not in _PARTS:
            return element.name == "template"
        return not self._include_hidden and is_hidden(element)


class _RunReader(_Reader):
    """Collects the rows of the fast path, and checks their white space a run at a time."""

    def __init__(
        self,
        emit: Callable[[Row], object],
        include_hidden: bool,
        links: bool,
        emit_run: Callable[[int, list[list[str]]], object],
    ) -> None:
        self._emit_run = emit_run
        super().__init__(emit, include_hidden, links)

    def reset(self) -> None:
        super().reset()
        self._run: list[list[str]] = []
        self._run_table: _Table | None = None

    def finish(self) -> None:
        self._end_run()
        self.reset()

    def read_row(self, row: Element) -> None:
        table = self._plain_in
        if table is not None and row.parent is table.group:
            texts = row.child_texts(strip=True)
            if texts and texts not in table.headers.rows:
                self._run.append(texts)
                if len(self._run) == _RUN_LENGTH:
                    self._end_run()
                return
        self._end_run()
        self._read_any_row(row)
        self._run_table = self._plain_in

    def _end_run(self) -> None:
        run, table = self._run, self._run_table
        if not run or table is None:
            return
        self._run = []
        together = "".join(chain.from_iterable(run))
        if "  " not in together and together.isprintable():
            self._emit_run(table.number, run)
            return
        collapsed = (list(map(collapse, texts)) for texts in run)
        # Collapsing can reveal a repeated header.
        for is_header, rows in groupby(collapsed, table.headers.rows.__contains__):
            if is_header:
                for texts in rows:
                    self._emit(Row(texts, table.number, len(texts) > 1, table.caption))
            else:
                self._emit_run(table.number, list(rows))


def _split_numbers(cells: list[Element], own: list[str], texts: list[str]) -> Sequence[int]:
    if not _SPACED_DIGITS.search("|".join(own)):
        return ()
    split = {
        text
        for cell, text in zip(cells, own, strict=True)
        if _SPACED_DIGITS.search(text)
        and (parts := cell.select(SEPARATORS))
        and collapse(parts[-1].text) != text  # Otherwise the elements only wrap the whole number.
    }
    return [at for at, text in enumerate(texts) if text in split]
