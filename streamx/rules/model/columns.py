"""Reading records straight into columns, whose memory is laid out as Arrow's is.

https://arrow.apache.org/docs/format/Columnar.html#variable-size-binary-layout
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, TypeAlias

from streamx.core.base import buffer, memory, numerals
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import LimitError
from streamx.core.records.arena import Arena
from streamx.rules.model import cell_kinds
from streamx.rules.model.extraction import MISSING, Extraction
from streamx.rules.model.readers import Value
from streamx.rules.model.shortcuts import Shortcut
from streamx.rules.model.values import Field, Record, Wrapper

_MISSING = MISSING
_MOST_ROWS = 8192
_MOST_ROWS_OF_OBJECTS = 1024  # The size of a Python value is not measured, so these are counted.
# A small batch stays in the CPU's cache, but each of its columns costs some calls of Python.
_BYTES_PER_COLUMN = 1 << 17
_MOST_BYTES = 1 << 22
_LARGEST_OFFSET = 2**31 - 1
NO_INTEGER = -(2**63)  # Among a column's integers, it marks a float.
_NO_INTEGER = NO_INTEGER

Copier: TypeAlias = Callable[[memoryview], Any]  # Returns a buffer of its own, as `bytes` does.


class PackedColumn(NamedTuple):
    """A column of texts or numbers, or of lists of them."""

    kinds: int  # The `cell_kinds` that occur in it.
    present: bytes  # A bit for each row, which is 0 for a null.
    list_offsets: bytes | None  # Where each row's items start, if the rows are lists.
    item_count: int
    is_numeric: bool
    # For texts: where each starts and the last one ends, in 32 bits each, and then their bytes.
    # For numbers: each as an integer, and then each as a float, in 64 bits.
    buffers: tuple[Any, Any]
    others: dict[int, Any]  # By row, the values that do not fit the column. Those rows are null.


class Columns(NamedTuple):
    """A batch of records. A column that has no shortcut is a list of Python values."""

    length: int
    by_name: dict[str, PackedColumn | list[Any]]


class Column:
    """One field's values in the rows of a batch. The last row can be taken back."""

    def __init__(self, field: Field, default: Any) -> None:
        self._field = field
        self._default = default  # A record class's own, for a field that has no value.
        self.shortcut = self._field.shortcut
        self._is_numeric = self.shortcut is not None and self.shortcut.is_number
        self.first = Buffer(1024)  # The two `buffers` of a `PackedColumn`.
        self.second = Buffer(1024)
        self._list_offsets = Buffer(1024)
        self._clear()

    def _clear(self) -> None:
        self.first.size = self.second.size = self._list_offsets.size = 0
        if not self._is_numeric:
            _add_offset(self.first, 0)
        _add_offset(self._list_offsets, 0)
        self._kinds = 0
        self._last_row = -1
        self._objects: list[Any] = []
        self._nulls: list[int] = []
        self._others: dict[int, Any] = {}

    def add(self, extraction: Extraction, arena: Arena, node: int, base: int, row: int) -> None:
        """Read the field from the record at `node`. `base` is as for a `Field`."""
        self._last_row = row
        self._kept_first = self.first.size
        self._kept_second = self.second.size
        self._kept_kinds = self._kinds
        if self.shortcut is None:
            self._objects.append(self._or_default(self._field.value.read(extraction, arena, node)))
        elif self.shortcut.many:
            if not self._add_matches(self.shortcut, extraction, arena, node):
                self._add_value(self.shortcut, self._field.value.read(extraction, arena, node))
            _add_offset(self._list_offsets, self._item_count())
        else:
            place = self._field.place(base)
            match = self.shortcut.first(extraction, arena, node, place)
            if not match:
                self._add_value(self.shortcut, self._field.without_match(extraction, arena, node))
            elif not self._add_match(self.shortcut, extraction, arena, match, place):
                self._add_value(self.shortcut, self._field.value.read(extraction, arena, node))

    def _or_default(self, value: Any) -> Any:
        return self._default if value is _MISSING else value

    def _add_matches(
        self, shortcut: Shortcut, extraction: Extraction, arena: Arena, node: int
    ) -> bool:
        match = shortcut.after(extraction, arena, node, 0)
        is_usual = match != 0
        while match and is_usual:
            is_usual = self._add_match(shortcut, extraction, arena, match, 0)
            match = shortcut.after(extraction, arena, node, match)
        return is_usual

    def _add_match(
        self, shortcut: Shortcut, extraction: Extraction, arena: Arena, node: int, place: int
    ) -> bool:
        if self._is_numeric:
            kind = shortcut.read_number(extraction, arena, node, place)
            if kind != cell_kinds.NONE:
                self._add_number(kind, extraction.integer, extraction.number)
            return kind != cell_kinds.NONE
        is_text = shortcut.write_text(extraction, arena, node, place, self.second)
        if is_text:
            self._end_text(cell_kinds.TEXT)
        return is_text

    def _end_text(self, kind: int) -> None:
        self._kinds |= kind
        _add_offset(self.first, self.second.size)

    def _add_number(self, kind: int, integer: int, number: float) -> None:
        self._kinds |= kind
        at = self.first.size
        self.first.reserve(8)
        self.second.reserve(8)
        numerals.put_int64(
            self.first.data, at, _NO_INTEGER if kind == cell_kinds.FLOAT else integer
        )
        numerals.put_float(self.second.data, at, number)
        self.first.size = self.second.size = at + 8

    def _item_count(self) -> int:
        return self.first.size // 8 if self._is_numeric else self.first.size // 4 - 1

    def _add_value(self, shortcut: Shortcut, value: Any) -> None:
        """Fill the row with what the field gave where the shortcut gave up."""
        value = self._or_default(value)
        self._drop_items()
        if shortcut.many:
            fits = type(value) is list
            for item in value if fits else ():
                fits = fits and self._add_item(item)
        else:
            fits = self._add_item(value)
        if not fits:
            self._drop_items()
            self._nulls.append(self._last_row)
            if value is not None:
                self._others[self._last_row] = value
            if not shortcut.many and self._is_numeric:
                self._add_number(cell_kinds.NONE, 0, 0.0)
            elif not shortcut.many:
                self._end_text(cell_kinds.NONE)

    def _add_item(self, value: Any) -> bool:
        kind = _kind_of(value)
        if kind == cell_kinds.NONE or (kind != cell_kinds.TEXT) != self._is_numeric:
            return False
        if self._is_numeric:
            self._add_number(kind, 0 if kind == cell_kinds.FLOAT else value, float(value))
        else:
            self.second.write_bytes(buffer.encode(value))
            self._end_text(kind)
        return True

    def _drop_items(self) -> None:
        """Drop the items of the last row."""
        self.first.size = self._kept_first
        self.second.size = self._kept_second
        self._kinds = self._kept_kinds

    def take_back(self, row: int) -> None:
        """Undo the `add` of this row, if there was one. It may have raised."""
        if row == self._last_row:
            self._drop_items()
            self._list_offsets.size = min(self._list_offsets.size, 4 * (row + 1))
            del self._objects[row:]
            self._others.pop(row, None)
            if self._nulls and self._nulls[len(self._nulls) - 1] == row:
                self._nulls.pop()

    def take(self, length: int, copy: Copier) -> PackedColumn | list[Any]:
        self.take_back(length)
        taken: PackedColumn | list[Any] = self._objects
        if self.shortcut is not None:
            taken = PackedColumn(
                self._kinds,
                _present_bits(length, self._nulls),
                self._list_offsets.to_bytes() if self.shortcut.many else None,
                self._item_count(),
                self._is_numeric,
                (_copied(self.first, copy), _copied(self.second, copy)),
                self._others,
            )
        self._clear()
        return taken


def _copied(source: Buffer, copy: Copier) -> Any:
    with memoryview(source._block)[: source.size] as view:
        return copy(view)


def _present_bits(length: int, nulls: list[int]) -> bytes:
    bits = Buffer(length // 8 + 1)
    for start in range(0, length, 8):
        bits.write_byte(0xFF >> max(start + 8 - length, 0))
    for row in nulls:
        bits.data[row >> 3] ^= 1 << (row & 7)
    return bits.to_bytes()


def _add_offset(offsets: Buffer, offset: int) -> None:
    if offset > _LARGEST_OFFSET:
        raise LimitError("A field holds over 2 GB, which Arrow cannot. Use extract_all.")
    offsets.reserve(4)
    memory.put_int32(offsets.data, offsets.size, offset)
    offsets.size += 4


def _kind_of(value: Any) -> int:
    if type(value) is str:
        return cell_kinds.TEXT
    if type(value) is int and value.bit_length() < 64:
        return cell_kinds.INTEGER if abs(value) <= 2**53 else cell_kinds.LONG_INTEGER
    return cell_kinds.FLOAT if type(value) is float and math.isfinite(value) else cell_kinds.NONE


class Table(Wrapper):
    """Stands in for a page's record in one parse. Reading it adds a row, and gives None."""

    def __init__(self, whole: Value, record: Record, defaults: Mapping[Any, Any]) -> None:
        """`whole` is what the rules read: `record`, or the instance that is made of it."""
        self.inner = whole
        self._names = record.keys
        self._index = record.index
        self._columns = [Column(field, defaults.get(field.key)) for field in record.fields]
        self._full_size = min(max(len(self._columns), 4) * _BYTES_PER_COLUMN, _MOST_BYTES)
        self._most_rows = _MOST_ROWS
        for column in self._columns:
            if column.shortcut is None:
                self._most_rows = _MOST_ROWS_OF_OBJECTS
        self._length = 0
        self.copy: Copier = bytes
        self.on_full: Callable[[Columns], object] | None = None

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        places_end = extraction.places_end
        base = self._index.fill(extraction, arena, node)
        size = 0
        for column in self._columns:
            column.add(extraction, arena, node, base, self._length)
            size += column.second.size
        extraction.places_end = places_end
        if extraction.errors:
            for column in self._columns:
                column.take_back(self._length)
            extraction.errors.clear()
            return self.inner.read(extraction, arena, node)  # The error carries the record.
        self._length += 1
        if (
            self._length == self._most_rows or size >= self._full_size
        ) and self.on_full is not None:
            self.on_full(self.take())
        return None

    def take(self) -> Columns:
        """Return the rows that have been added since the last call."""
        by_name: dict[Any, Any] = {}
        for name, column in zip(self._names, self._columns, strict=True):
            by_name[name] = column.take(self._length, self.copy)
        length, self._length = self._length, 0
        return Columns(length, by_name)
