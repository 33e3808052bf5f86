"""`streamx table`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from importlib import import_module
from itertools import groupby, zip_longest
from operator import attrgetter
from typing import Any

from streamx.batch.inputs.page import Page
from streamx.batch.many.emitting import emitted
from streamx.batch.outputs.writer import Rows
from streamx.cli.arguments import add_input_arguments, add_output_arguments
from streamx.cli.destination import open_writer
from streamx.cli.job import Job
from streamx.cli.messages import report
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source

USAGE = "[INPUT...] [--select SELECTOR] [-o FILE] [options]"
EXAMPLES = """\
streamx table export.html > export.csv
streamx table https://example.com/prices --select '#current' -o prices.json
streamx table reports/ --select table.totals -o totals.sqlite"""

_MOST_HEADER_ROWS = 10  # With more, the table is taken to use `th` for all of its cells.
_MOST_REMEMBERED = 10_000  # Tables whose headers are kept, as an outer table may continue later.


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "-s",
        "--select",
        default="table",
        metavar="SELECTOR",
        help="write only the tables that match",
    )
    add("--include-hidden", action="store_true", help="keep rows and cells that a browser hides")
    add_output_arguments(parser, "csv")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    tables = import_module("streamx.handlers").tables  # Only an installed package has it.
    handlers_for = partial(
        tables, selector=arguments.select, include_hidden=arguments.include_hidden
    )
    handlers_for(print)  # A bad selector is refused before any input is read.
    job = Job(arguments)
    writer = open_writer(arguments, job, ("table", arguments.select))
    has_rows = False

    def write_page(page: Page, batches: Iterator[Rows]) -> None:
        nonlocal has_rows
        for rows in batches:
            has_rows = True
            writer.write_rows(rows)

    has_worked = job.write(partial(_rows, handlers_for), writer, write_page)
    if has_worked and not has_rows:
        report(f"No <table> with rows matches {arguments.select!r}.")
    return has_worked


def _rows(handlers_for: Any, page: Page, source: Source, options: Keywords) -> Iterator[Rows]:
    tables: OrderedDict[int, _Table] = OrderedDict()
    for batch in emitted(handlers_for, source, options):
        for number, rows in groupby(batch, attrgetter("table")):
            if tables and (latest := next(reversed(tables))) != number:
                yield from tables[latest].pause()
            yield from tables.setdefault(number, _Table()).take(rows)
            tables.move_to_end(number)
            if len(tables) > _MOST_REMEMBERED:
                yield from tables.popitem(last=False)[1].finish()
    for table in tables.values():
        yield from table.finish()


class _Table:
    """Holds a table's first rows until a row of data shows that its header is complete."""

    def __init__(self) -> None:
        self._held: list[Any] = []
        self._header: Sequence[str] | None = None
        self._header_rows: list[Sequence[str]] = []

    def take(self, rows: Iterable[Any]) -> Iterator[Rows]:
        rows = iter(rows)
        body: list[Sequence[str]] = []
        while self._header is None and (row := next(rows, None)) is not None:
            self._held.append(row)
            may_be_title = len(set(row.cells)) == 1 and not self._holds_header()
            if len(self._held) > _MOST_HEADER_ROWS or not (row.is_header or may_be_title):
                body = self._split_header()
        if self._header is not None:
            known = self._header_rows
            body += [row.cells for row in rows if not (row.is_header and row.cells in known)]
            yield Rows(self._header, body)

    def pause(self) -> Iterator[Rows]:
        """Called when another table interrupts. Held rows are data, unless one is a header."""
        if not self._holds_header():
            yield from self.finish()

    def finish(self) -> Iterator[Rows]:
        if self._header is None:
            body = self._split_header()
            yield Rows(self._header or [], body)

    def _holds_header(self) -> bool:
        return any(row.is_header for row in self._held)

    def _split_header(self) -> list[Sequence[str]]:
        """Build the header from the held rows, and return the held rows that are data."""
        held, self._held = self._held, []
        start = next((at for at, row in enumerate(held) if row.is_header), len(held))
        if start + 1 < len(held) and _is_title_of(held[start], held[start + 1]):
            start += 1
        if all(row.is_header for row in held[start:]):  # No data follows, so `th` proves nothing.
            if len(held) > _MOST_HEADER_ROWS or start == len(held):
                self._header = []
                return [row.cells for row in held]
            self._header = held[start].cells
            return [row.cells for row in held[start + 1 :]]
        self._header_rows = [row.cells for row in held[start:] if row.is_header]
        self._header = _joined(self._header_rows)
        return [row.cells for row in held[start:] if not row.is_header]


def _is_title_of(row: Any, below: Any) -> bool:
    return len(row.cells) == 1 < len(below.cells) and bool(below.is_header)


def _joined(header_rows: list[Sequence[str]]) -> list[str]:
    """Join header rows: `net` under `Price` becomes `Price net`. A rowspan appears once."""
    columns = zip_longest(*header_rows, fillvalue="")
    return [" ".join(filter(None, dict.fromkeys(column))) for column in columns]
