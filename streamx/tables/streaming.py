"""A page's tables as batches of rows for a writer, in flat memory."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source
from streamx.tables.numbers import as_numbers
from streamx.tables.reading import joined, rows_of
from streamx.tables.splitting import Part
from streamx.tables.table_options import TableOptions
from streamx.tables.typed_columns import Columns

_IN_MEMORY = 4 << 20  # Bytes of waiting rows. More go to a temporary file.
_LISTED_CELLS = 5
_LISTED_LENGTH = 60


class Batch(NamedTuple):
    table: int
    header: list[str]
    rows: list[Sequence[Any]]
    is_text: bool = True
    ambiguous: Sequence[str] = ()  # Names the columns whose decimal mark is not known.
    is_one_of_several: bool = False


def as_text(parts: Iterable[Part]) -> Iterator[Batch]:
    for part in parts:
        yield Batch(part.table, joined(part.header_rows), part.cells())


def with_columns(parts: Iterable[Part], options: TableOptions) -> Iterator[Batch]:
    """Add the columns of numbers and URLs. The rows wait until the page has ended."""
    tables: dict[int, Columns] = {}
    with _Spool() as spool:
        for part in spool.until_error(parts):
            if part.table not in tables:
                tables[part.table] = Columns(part.header_rows, options)
            spool.add((part.table, joined(part.header_rows), tables[part.table].add(part)))
        for columns in tables.values():
            columns.decide()
        for number, headings, cells in spool.take():
            columns = tables[number]
            rows: list[Any] = list(zip(*columns.values(cells, as_numbers), strict=True))
            named = {at: heading for at, heading in enumerate(headings) if heading}
            ambiguous = [named.get(at, f"column_{at + 1}") for at in columns.ambiguous]
            yield Batch(number, joined(columns.header_rows()), rows, False, ambiguous)


def marked_if_several(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Set `is_one_of_several`. The first table's rows wait for a second table or the page's end."""
    numbers: set[int] = set()
    with _Spool() as spool:
        for batch in spool.until_error(batches):
            if len(numbers) < 2 and batch.rows:
                numbers.add(batch.table)
            if len(numbers) < 2:
                spool.add(batch)
            else:
                yield from (each._replace(is_one_of_several=True) for each in spool.take())
                yield batch._replace(is_one_of_several=True)
        yield from spool.take()


def summaries(source: Source, options: TableOptions, keywords: Keywords) -> list[dict[str, Any]]:
    """Describe each table that has rows. The size includes its header."""
    tables: dict[int, dict[str, Any]] = {}
    for batch in rows_of(source, options, keywords):
        for row in batch:
            if row.table not in tables:
                start = " | ".join(row.cells[:_LISTED_CELLS])
                is_cut = len(start) > _LISTED_LENGTH or len(row.cells) > _LISTED_CELLS
                tables[row.table] = {
                    "index": row.table,
                    "caption": "",
                    "rows": 0,
                    "columns": 0,
                    "first_cells": start[:_LISTED_LENGTH] + "..." * is_cut,
                }
            summary = tables[row.table]
            summary["caption"] = row.caption
            summary["rows"] += 1
            summary["columns"] = max(summary["columns"], len(row.cells))
    return [tables[number] for number in sorted(tables) if options.index in (None, number)]


class _Spool:
    """A queue that overflows to a temporary file."""

    def __enter__(self) -> _Spool:
        from tempfile import SpooledTemporaryFile  # Slow to import, and CSV seldom needs it.

        self._file = SpooledTemporaryFile(_IN_MEMORY)
        self._count = 0
        self._error: Exception | None = None
        return self

    def __exit__(self, kind: object, *details: object) -> None:
        self._file.close()
        if kind is None and self._error is not None:
            raise self._error

    def until_error(self, items: Iterable[Any]) -> Iterator[Any]:
        """Put off an error until the `with` block ends, so that the rows before it are written."""
        try:
            yield from items
        except Exception as error:
            self._error = error

    def add(self, item: object) -> None:
        import pickle

        pickle.dump(item, self._file)
        self._count += 1

    def take(self) -> Iterator[Any]:
        """Yield all that was added. Nothing may be added afterwards."""
        import pickle

        count, self._count = self._count, 0
        self._file.seek(0)
        for _ in range(count):
            yield pickle.load(self._file)
