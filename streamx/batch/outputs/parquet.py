"""Writing Parquet.

A file has one schema, and any record may widen it. So unless the schema is declared, records wait
in a temporary file until the last one is known.
"""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import chain, groupby
from typing import Any

from streamx.batch.outputs import arrow_columns
from streamx.batch.outputs.column_types import ColumnType
from streamx.batch.outputs.record_shape import Shape
from streamx.batch.outputs.sinks import FileOutput, OutputError, temporary_file_beside
from streamx.batch.outputs.values import as_text
from streamx.batch.outputs.writer import Record, Writer, source_column
from streamx.core.base.extras import require
from streamx.rules.model.columns import Columns, PackedColumn

_GROUP_BYTES = 4 << 20  # The size of the records that go into one row group.
_GROUP_CELLS = 4 << 20  # A column that a record lacks takes memory too.


class ParquetWriter(Writer):
    takes_columns = has_columns = has_structs = True

    def __init__(self, path: str) -> None:
        self._arrow = require("pyarrow", "parquet", "Writing Parquet")
        self._parquet = require("pyarrow.parquet", "parquet", "Writing Parquet")
        self._output = FileOutput(path)
        super().__init__(self._output)
        self._waiting = temporary_file_beside(path)
        self._types: dict[str, ColumnType | None] = {}  # None if only text holds all the values.
        self._file: Any = None  # It is opened once the schema is known.
        self._row_type: Any = None  # That of a declared shape.
        self._batches: list[Any] = []  # The next row group.
        self._batch_bytes = 0

    def declare_shape(self, shape: Shape) -> None:
        if shape.members:
            self._row_type = shape.in_arrow(self._arrow)
            with self._explained():
                self._open(self._arrow.schema(self._row_type))

    def _write(self, records: list[Record]) -> None:
        if self._row_type is None:
            names = dict.fromkeys(chain.from_iterable(records))
            self._keep(Columns(len(records), {n: [r.get(n) for r in records] for n in names}))
            return
        with self._explained():
            rows = self._arrow.array(records, self._row_type)
            self._batches.append(self._arrow.RecordBatch.from_struct_array(rows))
            self._batch_bytes += rows.nbytes
            if self._batch_bytes >= _GROUP_BYTES:
                self._write_batches()

    def write_columns(self, columns: Columns) -> None:
        length, by_name = columns
        if self._source is not None:
            by_name = {source_column(by_name): [self._source] * length, **by_name}
        if length:
            self._keep(Columns(length, by_name))

    def _keep(self, columns: Columns) -> None:
        for name, column in columns.by_name.items():
            known = self._types.setdefault(name, ColumnType())
            values = column if isinstance(column, list) else arrow_columns.examples_of(column)
            if known is None or not known.widen(values):
                self._types[name] = None
                if isinstance(column, list):  # Not every value can be pickled.
                    columns.by_name[name] = list(map(as_text, column))
        pickle.dump(columns, self._waiting)

    def _finish(self) -> None:
        with self._explained():
            if self._file is None:
                self._write_waiting()
            self._write_batches()
            self._file.close()

    def _open(self, schema: Any) -> None:
        self._file = self._parquet.ParquetWriter(self._output.file, schema)

    def _write_batches(self) -> None:
        if self._batches:
            self._file.write_table(self._arrow.Table.from_batches(self._batches))
        self._batches, self._batch_bytes = [], 0

    def _write_waiting(self) -> None:
        arrow = self._arrow
        types = {name: (kind or ColumnType()).in_arrow(arrow) for name, kind in self._types.items()}
        schema = arrow.schema((self._escape_surrogates(name), kind) for name, kind in types.items())
        self._open(schema)
        for group in self._row_groups():
            chunks = [
                arrow.chunked_array(self._arrays(group, name, kind), kind)
                for name, kind in types.items()
            ]
            self._file.write_table(arrow.Table.from_arrays(chunks, schema=schema))

    def _row_groups(self) -> Iterator[list[Columns]]:
        end = self._waiting.tell()
        self._waiting.seek(0)
        while (start := self._waiting.tell()) < end:
            group: list[Columns] = []
            cells = 0
            while self._waiting.tell() < min(start + _GROUP_BYTES, end) and cells < _GROUP_CELLS:
                group.append(pickle.load(self._waiting))
                cells += group[-1].length * len(self._types)
            yield group

    def _arrays(self, group: list[Columns], name: str, kind: Any) -> list[Any]:
        """Return a row group's column. The Python values of many small pages make one array."""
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

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._arrow.ArrowException as error:
            raise OutputError(f"Parquet cannot hold these records: {error}. Use JSON.") from error

    def discard(self) -> None:
        with suppress(OSError):  # On a full disk, what they still hold cannot be written either.
            self._waiting.close()
        with suppress(OSError, ValueError):
            if self._file is not None:
                self._file.close()
        super().discard()
