"""Reading each table of a page in one piece, which is faster than a row at a time."""

from __future__ import annotations

from itertools import count
from operator import attrgetter

from streamx.core.base.limits import FOR_EVER, Limits
from streamx.core.base.options import Keywords
from streamx.core.dispatch.actions import on_open, watch
from streamx.core.dispatch.calls import parse, scan
from streamx.core.nodes.node import Element, Node
from streamx.core.source.chunks import Source
from streamx.tables import table_reader
from streamx.tables.compact_row import CompactRow
from streamx.tables.splitting import Part, Splitter
from streamx.tables.table_options import TableOptions
from streamx.tables.table_reader import TableReader
from streamx.tables.typed_columns import Cells, Columns

_GROUPS = ("thead", "tbody", "tfoot")
_ANY_TABLE = Limits(buffer=FOR_EVER)  # Its cells will all be in memory anyway.


class WholeTable:
    """A table's `columns`, and its cells in `batches`. A table without rows has no batch."""

    def __init__(self, number: int, element: Node, options: TableOptions) -> None:
        self.number = number
        self.batches: list[Cells] = []
        self._options = options
        self._splitter = Splitter(number, options.header_rows)
        self._has_rows = False
        reader = TableReader(number, include_hidden=options.include_hidden, links=options.links)
        table_reader.read_table(reader, element, self._take)
        if self._has_rows:
            self._add(self._splitter.finish())

    def _take(self, rows: list[CompactRow]) -> None:
        self._has_rows = True
        self._add(self._splitter.take(rows))

    def _add(self, part: Part | None) -> None:
        if part is not None:
            if not self.batches:
                self.columns = Columns(part.header_rows, self._options)
            self.batches.append(self.columns.add(part))


class WholeTables:
    """Selects and numbers the tables as `handlers.tables` does. It holds one's tree at a time."""

    def __init__(self, source: Source, options: TableOptions, keywords: Keywords) -> None:
        self.tables: list[WholeTable] = []  # Those with rows, in the order of their start tags.
        self.language = ""
        self._options = options
        self._numbers = count()
        self._open: list[tuple[Node, int | None]] = []  # One that is left out has no number.
        if keywords.get("limits") is None:
            keywords = {**keywords, "limits": _ANY_TABLE}
        self._read(source, keywords)
        self.tables.sort(key=attrgetter("number"))

    def _read(self, source: Source, keywords: Keywords) -> None:
        selector = self._options.select
        self._options.check()
        table = "table" if selector == "table" else f"table:is({selector})"
        starts = {"html": on_open(self._note_language), table: on_open(self._start)}
        if self._options.links:
            starts["base"] = on_open(lambda base: None)  # Handlers then wait for a `<base>`.
        handlers = [*self._options.dropping(), starts, {table: watch(self._end)}]
        is_group = isinstance(source, Element) and source.name in _GROUPS
        if selector == "table" and (is_group or keywords.get("fragment") in ("table", *_GROUPS)):
            number = next(self._numbers)  # The rows have no `table` around them.
            self._add(number, parse(source, handlers, **keywords))
        else:
            scan(source, handlers, **keywords)

    def _note_language(self, html: Element) -> None:
        self.language = html.get("lang", "")

    def _start(self, table: Element) -> None:
        outer, number = self._open[len(self._open) - 1] if self._open else (None, 0)
        is_shown = number is not None and not table_reader.is_left_out(
            table, outer, self._options.include_hidden
        )
        self._open.append((table, next(self._numbers) if is_shown else None))

    def _end(self, table: Element) -> None:
        _, number = self._open.pop()
        if number is not None:
            self._add(number, table)

    def _add(self, number: int, element: Node) -> None:
        if self._options.index in (None, number):
            table = WholeTable(number, element, self._options)
            if table.batches:
                self.tables.append(table)
