"""A `Row` for compiled code, which makes and reads it several times as fast as a dataclass."""

from __future__ import annotations

from collections.abc import Sequence

from streamx.tables.row import Row

_new = object.__new__


class CompactRow:
    """The fields are those of `Row`."""

    def __init__(self, row: Row) -> None:
        self.cells = row.cells
        self.table = row.table
        self.is_header = row.is_header
        self.caption = row.caption
        self.links: Sequence[str] = row.links
        self.split_numbers: Sequence[int] = row.split_numbers

    def as_row(self) -> Row:
        row: Row = _new(Row)  # Its `__init__` would be Python for each row.
        row.cells = self.cells
        row.table = self.table
        row.is_header = self.is_header
        row.caption = self.caption
        row.links = self.links
        row.split_numbers = self.split_numbers
        return row
