"""Columns that wait in a temporary file until the last value has shown which type they need."""

import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, groupby
from typing import Any, BinaryIO

from streamx.batch.outputs import arrow_columns
from streamx.batch.outputs.arrow_schema import SchemaReader
from streamx.batch.outputs.column_types import ColumnType
from streamx.batch.outputs.values import as_text
from streamx.core.base.errors import RuleError
from streamx.rules.model.columns import Columns, PackedColumn

_TABLE_CELLS = 4 << 20  # A column that a record lacks takes memory too.


class WaitingColumns:
    def __init__(self, arrow: Any, file: BinaryIO, escape_surrogates: Callable[[Any], Any]) -> None:
        self._arrow = arrow
        self._file = file
        self._escape_surrogates = escape_surrogates
        self._types: dict[str, ColumnType | None] = {}  # None if only text holds all the values.
        self._declared: dict[str, Any] = {}  # The Arrow types that the rules give.

    def declare_rules(self, definition: object) -> None:
        # A crawler configuration has no fixed fields, and Arrow takes no surrogate in a name.
        with suppress(RuleError, UnicodeEncodeError):
            self._declared = SchemaReader(self._arrow).column_types(definition)

    def add(self, length: int, by_name: dict[str, PackedColumn | list[Any]]) -> None:
        for name, column in by_name.items():
            known = self._types.setdefault(name, ColumnType())
            values = column if isinstance(column, list) else arrow_columns.examples_of(column)
            if known is None or not known.widen(values):
                self._types[name] = None
                if isinstance(column, list):  # Not every value can be pickled.
                    by_name[name] = list(map(as_text, column))
        pickle.dump(Columns(length, by_name), self._file)

    def schema(self) -> Any:
        types = self._arrow_types() or self._declared
        return self._arrow.schema((self._escape_surrogates(name), types[name]) for name in types)

    def _arrow_types(self) -> dict[str, Any]:
        arrow = self._arrow
        return {
            name: known.in_arrow(arrow, self._declared.get(name)) if known else arrow.string()
            for name, known in self._types.items()
        }

    def tables(self, size: int) -> Iterator[Any]:
        """Yield all of the rows, in tables of about `size` bytes."""
        arrow, schema, types = self._arrow, self.schema(), self._arrow_types()
        for group in self._groups(size):
            chunks = [
                arrow.chunked_array(self._arrays(group, name, kind), kind)
                for name, kind in types.items()
            ]
            yield arrow.Table.from_arrays(chunks, schema=schema)

    def _groups(self, size: int) -> Iterator[list[Columns]]:
        end = self._file.tell()
        self._file.seek(0)
        while (start := self._file.tell()) < end:
            group: list[Columns] = []
            cells = 0
            while self._file.tell() < min(start + size, end) and cells < _TABLE_CELLS:
                group.append(pickle.load(self._file))
                cells += group[-1].length * len(self._types)
            yield group

    def _arrays(self, group: list[Columns], name: str, kind: Any) -> list[Any]:
        """Return a table's column. The Python values of many small pages make one array."""
        arrow = self._arrow
        parts = [(each.by_name.get(name) or [None] * each.length, each.length) for each in group]
        arrays = []
        for is_packed, run in groupby(parts, lambda part: isinstance(part[0], PackedColumn)):
            if not is_packed:
                arrays.append(
                    self._array([*chain.from_iterable(part[0] for part in run)], name, kind)
                )
                continue
            for column, length in run:
                array = arrow_columns.array_of(arrow, column, length, kind)
                if array is None:
                    array = self._array(arrow_columns.values_of(arrow, column, length), name, kind)
                arrays.append(array)
        return arrays

    def _array(self, values: list[Any], name: str, kind: Any) -> Any:
        if self._types[name] is None:
            values = list(map(as_text, values))
        try:
            return self._arrow.array(values, kind)
        except UnicodeEncodeError:
            return self._arrow.array(self._escape_surrogates(values), kind)
