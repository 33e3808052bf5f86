"""Dividing a table's rows into its header and its data."""

from __future__ import annotations

from collections.abc import Sequence

from streamx.tables.compact_row import CompactRow

_MOST_HEADER_ROWS = 10  # With more, the table is taken to use `th` for all of its cells.


class Part:
    """Consecutive data rows of one table. A table without data has one part with no rows."""

    def __init__(
        self, table: int, header_rows: list[Sequence[str]], rows: list[CompactRow]
    ) -> None:
        self.table = table
        self.header_rows = header_rows
        self.rows = rows

    def cells(self) -> list[Sequence[str]]:
        cells: list[Sequence[str]] = []
        for row in self.rows:
            cells.append(row.cells)
        return cells


class Splitter:
    """Holds one table's rows until its header is complete. Until then, its methods return None."""

    def __init__(self, number: int, header_size: int | None) -> None:
        self._number = number
        self._header_size = header_size  # The number of header rows, if the user has given it.
        self._held: list[CompactRow] = []
        self._holds_header = False
        self._header_rows: list[Sequence[str]] | None = None

    def take(self, rows: list[CompactRow]) -> Part | None:
        body: list[CompactRow] = []
        for row in rows:
            if self._header_rows is None:
                self._held.append(row)
                self._holds_header |= row.is_header
                if self._ends_header(row):
                    body = self._split_header()
            elif not self._repeats_header(row, self._header_rows):
                body.append(row)
        return None if self._header_rows is None else Part(self._number, self._header_rows, body)

    def pause(self) -> Part | None:
        """Called when another table interrupts. Held rows are data, unless one is a header."""
        return self.finish() if self._header_size is None and not self._holds_header else None

    def finish(self) -> Part | None:
        """Return the rows that are still held, if the header was never complete."""
        if self._header_rows is not None:
            return None
        body = self._split_header()
        return Part(self._number, self._header_rows or [], body)

    def _repeats_header(self, row: CompactRow, header_rows: list[Sequence[str]]) -> bool:
        # A lone `td` may well equal the heading of its column, and still be data.
        may_repeat = row.is_header or (self._header_size is not None and len(row.cells) > 1)
        return may_repeat and row.cells in header_rows

    def _ends_header(self, row: CompactRow) -> bool:
        if self._header_size is not None:
            return len(self._held) >= self._header_size
        may_be_title = not self._holds_header and len(set(row.cells)) == 1
        return len(self._held) > _MOST_HEADER_ROWS or not (row.is_header or may_be_title)

    def _split_header(self) -> list[CompactRow]:
        """Take the header from the held rows, and return the held rows that are data."""
        held, self._held = self._held, []
        size = self._header_size
        header, body = _find_header(held) if size is None else (held[:size], held[size:])
        self._header_rows = [row.cells for row in header]
        return body


def _find_header(rows: list[CompactRow]) -> tuple[list[CompactRow], list[CompactRow]]:
    """Divide a table's first rows into its header and its data. A title is in neither."""
    start = 0
    while start < len(rows) and not rows[start].is_header:
        start += 1
    if start + 1 < len(rows) and _is_title_of(rows[start], rows[start + 1]):
        start += 1
    rest = rows[start:]
    if body := [row for row in rest if not row.is_header]:
        return [row for row in rest if row.is_header], body
    # No data follows, so `th` proves nothing.
    return ([], rows) if len(rows) > _MOST_HEADER_ROWS or not rest else (rest[:1], rest[1:])


def _is_title_of(row: CompactRow, below: CompactRow) -> bool:
    return len(row.cells) == 1 < len(below.cells) and below.is_header
