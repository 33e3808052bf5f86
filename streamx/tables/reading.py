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

    def handlers(self, emit: Callable[[Any], object], in_runs: bool = False) -> list[Any]:
        """Return handlers that emit each `Row`. A bad selector raises `SelectorError`."""
        tables = import_module("streamx.handlers").tables  # Only an installed package has it.
        for selector in self.drop:
            compile_selector(selector)
        # Without `:is()`, a selector such as `.comment` would be taken for a general key.
        dropping = [{f":is({selector})": DROP} for selector in self.drop]
        emit_run = (lambda table, cells: emit(_Run(table, cells))) if in_runs else None
        reading = tables(
            emit,
            self.select,
            include_hidden=self.include_hidden,
            links=self.links,
            emit_run=emit_run,
        )
        return [*dropping, reading]


class _Run(NamedTuple):
    """Consecutive data rows that have no links, spans or other markup of note."""

    table: int
    cells: list[list[str]]


class Part(NamedTuple):
    """Consecutive data rows of one table. A table without data has one part with no rows."""

    table: int
    header_rows: list[Sequence[str]]
    cells: list[Any]  # The texts of each row.
    rows: list[Any]  # The `Row` of each. It is empty for a run of plain rows.


def joined(header_rows: list[Sequence[str]]) -> list[str]:
    """Join header rows: `net` under `Price` becomes `Price net`. A rowspan appears once."""
    columns = zip_longest(*header_rows, fillvalue="")
    return [" ".join(filter(None, dict.fromkeys(column))) for column in columns]


def parts_of(
    source: Source,
    options: TableOptions,
    keywords: Keywords,
    beside: Sequence[Any] = (),
    in_runs: bool = False,
) -> Iterator[Part]:
    """Yield the parts as they are parsed. `beside` has more handlers for the same parse.

    `in_runs` is faster, but a row may then wait for later input.
    """
    tables: OrderedDict[int, _Table] = OrderedDict()
    for batch in emitted(
        lambda emit: [*beside, *options.handlers(emit, in_runs)], source, keywords
    ):
        for (number, kind), rows in groupby(batch, attrgetter("table", "__class__")):
            if options.index not in (None, number):
                continue
            if tables and (latest := next(reversed(tables))) != number:
                yield from tables[latest].pause()
            if number not in tables:
                tables[number] = _Table(number, options.header_rows)
            take = tables[number].take_runs if kind is _Run else tables[number].take
            yield from take(rows)
            tables.move_to_end(number)
            if len(tables) > _MOST_REMEMBERED:
                yield from tables.popitem(last=False)[1].finish()
    for table in tables.values():
        yield from table.finish()


class _Table:
    """Holds a table's first rows until its header is complete."""

    def __init__(self, number: int, header_size: int | None) -> None:
        self._number = number
        self._header_size = header_size  # The number of header rows, if the user has given it.
        self._held: list[Any] = []
        self._header_rows: list[Sequence[str]] | None = None

    def take(self, rows: Iterable[Any]) -> Iterator[Part]:
        rows = iter(rows)
        body: list[Any] = []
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

    def take_runs(self, runs: Iterable[_Run]) -> Iterator[Part]:
        for run in runs:
            if self._header_rows is None or self._header_size is not None:
                row = import_module("streamx.handlers").Row
                yield from self.take(row(cells, run.table) for cells in run.cells)
            else:
                yield Part(self._number, self._header_rows, run.cells, [])

    def _part(self, rows: list[Any]) -> Part:
        return Part(self._number, self._header_rows or [], [row.cells for row in rows], rows)

    def pause(self) -> Iterator[Part]:
        """Called when another table interrupts. Held rows are data, unless one is a header."""
        if self._header_size is None and not self._holds_header():
            yield from self.finish()

    def finish(self) -> Iterator[Part]:
        if self._header_rows is None:
            yield self._part(self._split_header())

    def _ends_header(self, row: Any) -> bool:
        if self._header_size is not None:
            return len(self._held) >= self._header_size
        may_be_title = len(set(row.cells)) == 1 and not self._holds_header()
        return len(self._held) > _MOST_HEADER_ROWS or not (row.is_header or may_be_title)

    def _holds_header(self) -> bool:
        return any(row.is_header for row in self._held)

    def _split_header(self) -> list[Any]:
        """Take the header from the held rows, and return the held rows that are data."""
        held, self._held = self._held, []
        size = self._header_size
        header, body = _find_header(held) if size is None else (held[:size], held[size:])
        self._header_rows = [row.cells for row in header]
        return body


def _find_header(rows: list[Any]) -> tuple[list[Any], list[Any]]:
    """Divide a table's first rows into its header and its data. A title is in neither."""
    start = next((at for at, row in enumerate(rows) if row.is_header), len(rows))
    if start + 1 < len(rows) and _is_title_of(rows[start], rows[start + 1]):
        start += 1
    rest = rows[start:]
    if body := [row for row in rest if not row.is_header]:
        return [row for row in rest if row.is_header], body
    # No data follows, so `th` proves nothing.
    return ([], rows) if len(rows) > _MOST_HEADER_ROWS or not rest else (rest[:1], rest[1:])


def _is_title_of(row: Any, below: Any) -> bool:
    return len(row.cells) == 1 < len(below.cells) and bool(below.is_header)
