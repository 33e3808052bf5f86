"""Reading a page's tables as a stream of parts, each with its table's header."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Iterable, Iterator, Sequence
from importlib import import_module
from itertools import groupby, zip_longest
from operator import attrgetter

from streamx.batch.many.emitting import emitted
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source
from streamx.tables.compact_row import CompactRow
from streamx.tables.row_sink import RowSink
from streamx.tables.splitting import Part, Splitter
from streamx.tables.table_options import TableOptions

_MOST_REMEMBERED = 10_000  # Tables whose headers are kept, as an outer table may continue later.


def joined(header_rows: list[Sequence[str]]) -> list[str]:
    """Join header rows: `net` under `Price` becomes `Price net`. A rowspan appears once."""
    columns = zip_longest(*header_rows, fillvalue="")
    return [" ".join(filter(None, dict.fromkeys(column))) for column in columns]


def rows_of(
    source: Source, options: TableOptions, keywords: Keywords
) -> Iterator[list[CompactRow]]:
    """Yield the rows of all selected tables as they are parsed, in batches."""
    handlers = import_module("streamx.handlers.tables")  # Only an installed package has it.
    sink = RowSink()
    tables = handlers.TableHandlers(
        sink.emit_row, options.select, options.include_hidden, options.links
    )
    if not options.drop:  # Otherwise the cursor must visit each row, to drop what matches.
        sink.tables = tables
    return emitted(sink, [*options.dropping(), tables.handlers()], source, keywords)


def parts_of(source: Source, options: TableOptions, keywords: Keywords) -> Iterator[Part]:
    """Yield the parts as they are parsed."""
    return filter(None, _split(rows_of(source, options, keywords), options))


def _split(batches: Iterable[list[CompactRow]], options: TableOptions) -> Iterator[Part | None]:
    tables: OrderedDict[int, Splitter] = OrderedDict()
    for batch in batches:
        for number, rows in groupby(batch, attrgetter("table")):
            if options.index not in (None, number):
                continue
            if tables and (latest := next(reversed(tables))) != number:
                yield tables[latest].pause()
            if number not in tables:
                tables[number] = Splitter(number, options.header_rows)
            yield tables[number].take(list(rows))
            tables.move_to_end(number)
            if len(tables) > _MOST_REMEMBERED:
                yield tables.popitem(last=False)[1].finish()
    for table in tables.values():
        yield table.finish()
