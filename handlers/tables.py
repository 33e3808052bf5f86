"""Reading tables, a row at a time."""

from collections.abc import Callable
from itertools import count

from streamx import OMIT, Element, HandlerSet, TableReader, on_open, watch
from streamx import Row as Row

from ._base import AWAITING_BASE
from ._region import Region
from .visible import CELLS, MAYBE_HIDDEN

_GROUPS = frozenset({"thead", "tbody", "tfoot"})
_PARTS = _GROUPS | CELLS | {"table", "tr"}
_SPARE_TABLES = 64  # How many ended tables may be remembered.


def tables(
    emit: Callable[[Row], object],
    selector: str = "table",
    *,
    include_hidden: bool = False,
    links: bool = False,
) -> HandlerSet:
    """Call `emit` with a `Row` as each row ends, in the tables that match `selector`.

    A nested table has rows of its own, and its text is not part of the cell around it. Hidden rows,
    cells and text are left out, unless `include_hidden` is true. With `links`, each row has the
    resolved URLs of its cells' links.

    >>> page = "<table><tr><th>Tea<th>Price<tr><td>Assam<td>4"
    >>> _ = streamx.scan(page, streamx.handlers.tables(print))
    Row(cells=['Tea', 'Price'], table=0, is_header=True)
    Row(cells=['Assam', '4'], table=0, is_header=False)
    """
    return TableHandlers(emit, selector, include_hidden, links).handlers()


class TableHandlers:
    """Passes each row to the `TableReader` of its table.

    `streamx table` uses `group` and `reader` to read the next rows of that group by itself.
    """

    def __init__(
        self, emit: Callable[[Row], object], selector: str, include_hidden: bool, links: bool
    ) -> None:
        Element("table").matches(selector)  # Alone, so that an error quotes the caller's text.
        self._emit = emit
        self._selector = selector
        self._include_hidden = include_hidden
        self._links = links
        self._left_out = Region(f"template, {MAYBE_HIDDEN}", self._is_left_out)
        self.reset()

    def handlers(self) -> HandlerSet:
        selector = self._selector
        table = f"table:is({selector})"
        rows = "tr" if selector == "table" else f"{table} > tr, {table} > * > tr"
        handlers = {
            ".startDocument": self.reset,
            table: on_open(watch(self.open_table)),
            rows: watch(self.read_row),
            "caption" if selector == "table" else f"{table} > caption": watch(self.read_caption),
            "table": OMIT,  # A layout table's row must not hold a huge table in its cell.
            ".endDocument": self.reset,
        }
        awaited = AWAITING_BASE if self._links else {}
        return HandlerSet([awaited, self._left_out.handlers, handlers])

    def reset(self) -> None:
        self._numbers = count()
        self._tables: dict[Element, TableReader] = {}
        self._most_tables = _SPARE_TABLES
        self.group: Element | None = None  # The parent of the last row.
        self.reader: TableReader | None = None  # That group's, unless it is left out.

    def open_table(self, element: Element) -> None:
        if len(self._tables) > self._most_tables:
            self._tables = {up: self._tables[up] for up in element.parents if up in self._tables}
            self._most_tables = 2 * len(self._tables) + _SPARE_TABLES
        self._table_of(element)

    def read_caption(self, caption: Element) -> None:
        if (table := self._tables.get(caption.parent)) is not None:
            table.read_caption(caption)

    def read_row(self, element: Element) -> None:
        if (group := element.parent) is not self.group:
            # Under other parsers and in fragments, a row may lack a group or a table.
            table = self._table_of(group.parent if group.name in _GROUPS else group)
            self.group, self.reader = group, None if group in self._left_out else table
        if self.reader is not None and (row := self.reader.read_row(element)) is not None:
            self._emit(row)

    def _table_of(self, element: Element) -> TableReader | None:
        if element not in self._tables and element not in self._left_out:
            self._tables[element] = TableReader(
                next(self._numbers), include_hidden=self._include_hidden, links=self._links
            )
        return self._tables.get(element)

    def _is_left_out(self, element: Element) -> bool:
        """A hidden `div` does not count: it is most often a tab, whose tables are wanted."""
        if element.name not in _PARTS:
            return element.name == "template"
        return not self._include_hidden and element.is_hidden
