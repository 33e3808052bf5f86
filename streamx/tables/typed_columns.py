"""Giving a table its columns of numbers and of URLs, which only all of its rows can decide."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from streamx.tables.numbers import MARKS, NumberColumn
from streamx.tables.splitting import Part
from streamx.tables.table_options import TableOptions


class Cells(NamedTuple):
    """Some rows of a table by column, with short rows padded."""

    texts: list[Sequence[str]]
    links: list[Sequence[str]]


class Columns:
    """Call `add` with every part of one table, then `decide`, then `header_rows` and `values`."""

    def __init__(self, header_rows: list[Sequence[str]], options: TableOptions) -> None:
        self._header_rows = header_rows
        self._has_links = options.links
        allowed = MARKS if options.decimal is None else frozenset(options.decimal)
        self._allowed_marks = allowed if options.numbers else frozenset()
        self._numbers: list[NumberColumn] = []
        self._linked: set[int] = set()
        self._marks: list[str | None] = []  # Each column's decimal mark, or None for text.
        self.ambiguous: list[int] = []  # The columns that stay text for want of a decimal mark.
        self._widen(max(map(len, header_rows), default=0))

    def add(self, part: Part) -> Cells:
        texts: list[Any] = []
        links: list[Any] = []
        for count, row in enumerate(part.rows):
            _append_row(texts, row.cells, count)
            if self._has_links:
                _append_row(links, row.links, count)
            for at in row.split_numbers:
                self._widen(at + 1)
                self._numbers[at].marks = frozenset()
        self._widen(len(texts))
        for at in range(len(texts)):
            self._numbers[at].add(texts[at])
        self._linked.update([at for at, urls in enumerate(links) if any(urls)])
        return Cells(texts, links)

    def _widen(self, width: int) -> None:
        while len(self._numbers) < width:
            self._numbers.append(NumberColumn(self._allowed_marks))

    def decide(self, usual_mark: str | None = None) -> None:
        """An ambiguous column takes the mark of the other columns, or else `usual_mark`."""
        for column in self._numbers:
            column.finish()
        shown = {min(column.marks) for column in self._numbers if len(column.marks) == 1}
        if shown:
            usual_mark = shown.pop() if len(shown) == 1 else None
        for at, column in enumerate(self._numbers):
            self._marks.append(
                usual_mark if column.is_ambiguous else max(column.marks, default=None)
            )
            if column.is_ambiguous and usual_mark is None:
                self.ambiguous.append(at)

    def header_rows(self) -> list[Sequence[str]]:
        """Return the header rows, with the heading `Town URL` after `Town` if that has links."""
        rows: list[Sequence[str]] = []
        for depth, row in enumerate(self._header_rows, 1):
            headings = []
            for at, heading in enumerate([*row, *[""] * (len(self._marks) - len(row))]):
                headings.append(heading)
                if at in self._linked:
                    is_last = depth == len(self._header_rows)
                    headings.append(self._url_heading(heading, at) if is_last else heading)
            rows.append(headings)
        return rows

    def _url_heading(self, heading: str, at: int) -> str:
        above = self._header_rows[: len(self._header_rows) - 1]
        spans_rows = [heading] in [row[at : at + 1] for row in above]
        return "URL" if spans_rows or not heading else f"{heading} URL"

    def values(
        self, cells: Cells, convert: Callable[[Sequence[str], str], Any]
    ) -> list[Sequence[Any]]:
        """Return the values of each column. `convert` reads numbers. A missing URL is None."""
        blank = [""] * (len(cells.texts[0]) if cells.texts else 0)
        columns: list[Sequence[Any]] = []
        for at, mark in enumerate(self._marks):
            texts = cells.texts[at] if at < len(cells.texts) else blank
            columns.append(convert(texts, mark) if mark and texts else texts)
            if at in self._linked:
                urls = cells.links[at] if at < len(cells.links) else blank
                columns.append([url or None for url in urls])
        return columns


def _append_row(columns: list[list[str]], cells: Sequence[str], count: int) -> None:
    """Add a row to columns that have `count` values each, with blanks for what is missing."""
    while len(columns) < len(cells):
        columns.append([""] * count)
    size = len(cells)
    for at in range(len(columns)):
        column = columns[at]
        column.append(cells[at] if at < size else "")
