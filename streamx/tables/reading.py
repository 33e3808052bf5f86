"""Reading a page's tables as a stream of parts, each with its table's header."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from importlib import import_module
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import Any, NamedTuple

from streamx.batch.many.emitting import emitted
from streamx.core.base.options import Keywords
from streamx.core.dispatch.actions import DROP
from streamx.core.selectors.compiler import compile_selector
from streamx.core.source.chunks import Source
from streamx.tables.row import Row

_MOST_HEADER_ROWS = 10  # With more, the table is taken to use `th` for all of its cells.
_MOST_REMEMBERED = 10_000  # Tables whose headers are kept, as an outer table may continue later.


@dataclass(frozen=True)
class TableOptions:
    """What to take from a page's tables. Each is an argument of `read_html`."""

    select: str = "table"
    include_hidden: bool = False
    index: int | None = None
    header_rows: int | None = None
    drop: tuple[str, ...] = ()
    links: bool = False
    numbers: bool = False
    decimal: str | None = None

    def dropping(self) -> list[dict[str, Any]]:
        """Return the handlers for `drop`. A bad selector raises `SelectorError`."""
        for selector in self.drop:
            compile_selector(selector)
        # Without `:is()`, a selector such as `.comment` would be taken for a general key.
        return [{f":is({selector})": DROP} for selector in self.drop]

    def handlers(self, emit: Callable[[Row], object]) -> list[Any]:
        """Return handlers that emit each `Row`. A bad selector raises `SelectorError`."""
        tables = import_module("streamx.handlers").tables  # Only an installed package has it.
        reading = tables(emit, self.select, include_hidden=self.include_hidden, links=self.links)
        return [*self.dropping(), reading]


class Part(NamedTuple):
    """Consecutive data rows of one table. A table without data has one part with no rows."""

    table: int
    header_rows: list[Sequence[str]]
    rows: list[Row]

    @property
    def cells(self) -> list[Sequence[str]]:
        return [row.cells for row in self.rows]


def joined(header_rows: list[Sequence[str]]) -> list[str]:
    """Join header rows: `net` under `Price` becomes `Price net`. A rowspan appears once."""
    columns = zip_longest(*header_rows, fillvalue="")
    return [" ".join(filter(None, dict.fromkeys(column))) for column in columns]


def parts_of(source: Source, options: TableOptions, keywords: Keywords) -> Iterator[Part]:
    """Yield the parts as they are parsed."""
    tables: OrderedDict[int, Splitter] = OrderedDict()
    for batch in emitted(options.handlers, source, keywords):
        for number, rows in groupby(batch, attrgetter("table")):
            if options.index not in (None, number):
                continue
            if tables and (latest := next(reversed(tables))) != number:
                yield from tables[latest].pause()
            if number not in tables:
                tables[number] = Splitter(number, options.header_rows)
            yield from tables[number].take(rows)
            tables.move_to_end(number)
            if len(tables) > _MOST_REMEMBERED:
                yield from tables.popitem(last=False)[1].finish()
    for table in tables.values():
        yield from table.finish()


class Splitter:
    """Divides one table into its header and data. It holds rows until the header is complete."""

    def __init__(self, number: int, header_size: int | None) -> None:
        self._number = number
        self._header_size = header_size  # The number of header rows, if the user has given it.
        self._held: list[Row] = []
        self._header_rows: list[Sequence[str]] | None = None

    def take(self, rows: Iterable[Row]) -> Iterator[Part]:
        rows = iter(rows)
        body: list[Row] = []
        while self._header_rows is None and (row := next(rows, None)) is not None:
            self._held.append(row)
            if self._ends_header(row):
                body = self._split_header()
        if (known := self._header_rows) is None:
            return
        if self._header_size is None:
            body += [row for row in rows if not (row.is_header and row.cells in known)]
        else:
            body += [row for row in rows if row.cells not in known]
        yield self._part(body)

    def _part(self, rows: list[Row]) -> Part:
        return Part(self._number, self._header_rows or [], rows)

    def pause(self) -> Iterator[Part]:
        """Called when another table interrupts. Held rows are data, unless one is a header."""
        if self._header_size is None and not self._holds_header():
            yield from self.finish()

    def finish(self) -> Iterator[Part]:
        if self._header_rows is None:
            yield self._part(self._split_header())

    def _ends_header(self, row: Row) -> bool:
        if self._header_size is not None:
            return len(self._held) >= self._header_size
        may_be_title = len(set(row.cells)) == 1 and not self._holds_header()
        return len(self._held) > _MOST_HEADER_ROWS or not (row.is_header or may_be_title)

    def _holds_header(self) -> bool:
        return any(row.is_header for row in self._held)

    def _split_header(self) -> list[Row]:
        """Take the header from the held rows, and return the held rows that are data."""
        held, self._held = self._held, []
        size = self._header_size
        header, body = _find_header(held) if size is None else (held[:size], held[size:])
        self._header_rows = [row.cells for row in header]
        return body


def _find_header(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """Divide a table's first rows into its header and its data. A title is in neither."""
    start = next((at for at, row in enumerate(rows) if row.is_header), len(rows))
    if start + 1 < len(rows) and _is_title_of(rows[start], rows[start + 1]):
        start += 1
    rest = rows[start:]
    if body := [row for row in rest if not row.is_header]:
        return [row for row in rest if row.is_header], body
    # No data follows, so `th` proves nothing.
    return ([], rows) if len(rows) > _MOST_HEADER_ROWS or not rest else (rest[:1], rest[1:])


def _is_title_of(row: Row, below: Row) -> bool:
    return len(row.cells) == 1 < len(below.cells) and bool(below.is_header)
