"""Writing Parquet.

A file has one schema, and any record may widen it. So records wait in a temporary file until the
last one is known.
"""

import os
import pickle
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from typing import Any, TypeAlias

from streamx.batch.outputs.column_types import ColumnType
from streamx.batch.outputs.sinks import FileOutput, OutputError
from streamx.batch.outputs.values import as_text
from streamx.batch.outputs.writer import Record, Writer
from streamx.core.base.extras import require

_GROUP_BYTES = 4 << 20  # The size of the pickled records that go into one row group.
_GROUP_CELLS = 4 << 20  # A column that a record lacks takes memory too.

_Batch: TypeAlias = tuple[int, dict[str, list[Any]]]  # The number of records, and their columns.


class ParquetWriter(Writer):
    def __init__(self, path: str) -> None:
        self._arrow = require("pyarrow", "parquet", "Writing Parquet")
        self._parquet = require("pyarrow.parquet", "parquet", "Writing Parquet")
        self._output = FileOutput(path)
        super().__init__(self._output)
        # Beside the output, since the system's temporary folder may be in memory.
        folder = os.path.dirname(os.path.realpath(path)) if self._output.file.seekable() else None
        self._waiting = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._types: dict[str, ColumnType | None] = {}  # None if only text holds all the values.

    def _write(self, records: list[Record]) -> None:
        columns: dict[str, list[Any]] = {}
        for name in dict.fromkeys(chain.from_iterable(records)):
            values = [record.get(name) for record in records]
            known = self._types.setdefault(name, ColumnType())
            if known is None or not known.widen(values):
                self._types[name] = None
                values = list(map(as_text, values))  # Not every value can be pickled.
            columns[name] = values
        pickle.dump((len(records), columns), self._waiting)

    def _finish(self) -> None:
        arrow = self._arrow
        types = {name: (kind or ColumnType()).in_arrow(arrow) for name, kind in self._types.items()}
        schema = arrow.schema((self._escape_surrogates(name), kind) for name, kind in types.items())
        try:
            with self._waiting, self._parquet.ParquetWriter(self._output.file, schema) as file:
                for group in self._row_groups():
                    arrays = [self._array(group, name, kind) for name, kind in types.items()]
                    file.write_table(arrow.table(arrays, schema=schema))
        except arrow.ArrowException as error:
            raise OutputError(f"Parquet cannot hold these records: {error}. Use JSON.") from error

    def _row_groups(self) -> Iterator[list[_Batch]]:
        end = self._waiting.tell()
        self._waiting.seek(0)
        while (start := self._waiting.tell()) < end:
            group: list[_Batch] = []
            cells = 0
            while self._waiting.tell() < min(start + _GROUP_BYTES, end) and cells < _GROUP_CELLS:
                group.append(pickle.load(self._waiting))
                cells += group[-1][0] * len(self._types)
            yield group

    def _array(self, group: list[_Batch], name: str, kind: Any) -> Any:
        values: list[Any] = []
        for count, columns in group:
            values += columns.get(name) or [None] * count
        if self._types[name] is None:
            values = list(map(as_text, values))
        try:
            return self._arrow.array(values, kind)
        except UnicodeEncodeError:
            return self._arrow.array(self._escape_surrogates(values), kind)

    def discard(self) -> None:
        with suppress(OSError):  # On a full disk, what it still holds cannot be written either.
            self._waiting.close()
        super().discard()
