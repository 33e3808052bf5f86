"""Reading records straight into columns, whose memory is laid out as Arrow's is.

https://arrow.apache.org/docs/format/Columnar.html#variable-size-binary-layout
"""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.errors import LimitError
from streamx.core.records.arena import Arena
from streamx.rules.model import cell_kinds, values
from streamx.rules.model.extraction import MISSING, Extraction
from streamx.rules.model.readers import Value
from streamx.rules.model.shortcuts import Shortcut
from streamx.rules.model.values import Record, Wrapper

_MISSING = MISSING
_MOST_ROWS = 8192
_MOST_ROWS_OF_OBJECTS = 1024  # The size of a Python value is not measured, so these are counted.
_FULL_BYTES = 1 << 19
_LARGEST_OFFSET = 2**31 - 1


class PackedColumn(NamedTuple):
    """A column of texts, or of lists of texts. A number is the text of its digits."""

    kinds: int  # The `cell_kinds` that occur in it.
    present: bytes  # A bit for each row, which is 0 for a null.
    list_offsets: bytes | None  # Where each row's items start, if the rows are lists.
    item_count: int
    offsets: bytes  # Where each text starts and the last one ends, in 32 bits each.
    texts: bytes
    others: dict[int, Any]  # By row, the values that do not fit the column. Those rows are null.


class Columns(NamedTuple):
    """A batch of records. A column that has no shortcut is a list of Python values."""

    length: int
    by_name: dict[str, PackedColumn | list[Any]]


class Column:
    """`fill` reads a field into the next row, which stays only if `keep` follows."""

    def __init__(self, value: Value, default: Any) -> None:
        self._value = value
        self._default = default  # A record class's own, for a field that has no value.
        self.shortcut: Shortcut | None = values.shortcut_of(value)
        self.texts = Buffer(1024)
        self._offsets = Buffer(1024)
        self._list_offsets = Buffer(1024)
        self._present = Buffer(_MOST_ROWS // 8)
        self._clear()

    def _clear(self) -> None:
        self.texts.size = self._offsets.size = self._list_offsets.size = 0
        _add_offset(self._offsets, 0)
        _add_offset(self._list_offsets, 0)
        self._kinds = self._kept_kinds = self._kept_size = 0
        self._kept_offsets = self._offsets.size
        self._objects: list[Any] = []
        self._others: dict[int, Any] = {}

    def fill(self, extraction: Extraction, arena: Arena, node: int) -> None:
        self._is_present = True
        self._object: Any = None
        if self.shortcut is None:
            self._object = self._read(extraction, arena, node)
        elif not self._fill_by(self.shortcut, extraction, arena, node):
            self.roll_back()
            self._fill_with(self.shortcut, self._read(extraction, arena, node))

    def _read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        value = self._value.read(extraction, arena, node)
        return self._default if value is _MISSING else value

    def _fill_by(self, shortcut: Shortcut, extraction: Extraction, arena: Arena, node: int) -> bool:
        if not shortcut.many:
            return self._end_item(shortcut.write_first(extraction, arena, node, self.texts))
        match = shortcut.after(extraction, arena, node, 0)
        is_usual = match != 0
        while match and is_usual:
            is_usual = self._end_item(shortcut.write(extraction, arena, match, self.texts))
            match = shortcut.after(extraction, arena, node, match)
        return is_usual

    def _end_item(self, kind: int) -> bool:
        if kind != cell_kinds.NONE:
            self._kinds |= kind
            _add_offset(self._offsets, self.texts.size)
        return kind != cell_kinds.NONE

    def _fill_with(self, shortcut: Shortcut, value: Any) -> None:
        if shortcut.many:
            self._is_present = type(value) is list
            for item in value if self._is_present else ():
                self._is_present = self._is_present and self._add_item(shortcut, item)
        else:
            self._is_present = self._add_item(shortcut, value)
        if not self._is_present:
            self.roll_back()
            self._object = value
            if not shortcut.many:
                _add_offset(self._offsets, self.texts.size)

    def _add_item(self, shortcut: Shortcut, value: Any) -> bool:
        kind = _kind_of(value)
        if kind == cell_kinds.NONE or (kind != cell_kinds.TEXT) != shortcut.is_number:
            return False
        self.texts.write_bytes(buffer.encode(str(value)))
        return self._end_item(kind)

    def roll_back(self) -> None:
        self.texts.size = self._kept_size
        self._offsets.size = self._kept_offsets
        self._kinds = self._kept_kinds

    def keep(self, row: int) -> None:
        if self.shortcut is None:
            self._objects.append(self._object)
            return
        earlier_bits = self._present.data[row >> 3] if row & 7 else 0
        self._present.data[row >> 3] = earlier_bits | self._is_present << (row & 7)
        if self.shortcut.many:
            _add_offset(self._list_offsets, self._offsets.size // 4 - 1)
        if self._object is not None:
            self._others[row] = self._object
        self._kept_size = self.texts.size
        self._kept_offsets = self._offsets.size
        self._kept_kinds = self._kinds

    def take(self, length: int) -> PackedColumn | list[Any]:
        self.roll_back()
        taken: PackedColumn | list[Any] = self._objects
        if self.shortcut is not None:
            taken = PackedColumn(
                self._kinds,
                memory.to_bytes(self._present.data, 0, (length + 7) // 8),
                self._list_offsets.to_bytes() if self.shortcut.many else None,
                self._offsets.size // 4 - 1,
                self._offsets.to_bytes(),
                self.texts.to_bytes(),
                self._others,
            )
        self._clear()
        return taken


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
        self._columns = [
            Column(value, defaults.get(name))
            for name, value in zip(self._names, record.parts(), strict=True)
        ]
        self._most_rows = _MOST_ROWS
        for column in self._columns:
            if column.shortcut is None:
                self._most_rows = _MOST_ROWS_OF_OBJECTS
        self._length = self._size = 0
        self.on_full: Callable[[Columns], object] | None = None

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        extraction.begin_attributes()
        for column in self._columns:
            column.fill(extraction, arena, node)
        if extraction.errors:
            for column in self._columns:
                column.roll_back()
            extraction.errors.clear()
            return self.inner.read(extraction, arena, node)  # The error carries the record.
        self._size = 0
        for column in self._columns:
            column.keep(self._length)
            self._size += column.texts.size
        self._length += 1
        if (self._length == self._most_rows or self._size >= _FULL_BYTES) and self.on_full:
            self.on_full(self.take())
        return None

    def take(self) -> Columns:
        """Return the rows that have been added since the last call."""
        by_name: dict[Any, Any] = {}
        for name, column in zip(self._names, self._columns, strict=True):
            by_name[name] = column.take(self._length)
        length, self._length = self._length, 0
        return Columns(length, by_name)
