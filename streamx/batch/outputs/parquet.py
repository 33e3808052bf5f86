"""Writing Parquet.

A file has one schema, and any record may widen it. So unless the schema is declared, records wait
in a temporary file until the last one is known.
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, Any

from streamx.batch.outputs import arrow_places
from streamx.batch.outputs.record_shape import Shape
from streamx.batch.outputs.sinks import FileOutput, OutputError, temporary_file_beside
from streamx.batch.outputs.writer import Record, Writer, source_column
from streamx.core.base.extras import require
from streamx.core.nodes.record_columns import PlaceBatch

if TYPE_CHECKING:
    from streamx.batch.outputs.waiting_columns import WaitingColumns
    from streamx.rules.model.columns import Columns

_GROUP_BYTES = 4 << 20  # The size of the records that go into one row group.
# Each row group tries a dictionary anew. With the default limit, a column of unique values would
# never give up on it, which doubles the time of writing and makes the file larger.
_DICTIONARY_BYTES = _GROUP_BYTES // 16


class ParquetWriter(Writer):
    takes_columns = has_columns = True

    def __init__(self, path: str) -> None:
        self._arrow = require("pyarrow", "parquet", "Writing Parquet")
        self._parquet = require("pyarrow.parquet", "parquet", "Writing Parquet")
        self._output = FileOutput(path)
        super().__init__(self._output)
        self._temporary = temporary_file_beside(path)
        self._file: Any = None  # It is opened once the schema is known.
        self._batches: list[Any] = []  # The next row group.
        self._batch_bytes = 0

    @cached_property
    def _waiting(self) -> "WaitingColumns":
        # A declared shape needs neither the rules nor pydantic, which are slow to import.
        from streamx.batch.outputs.waiting_columns import WaitingColumns

        return WaitingColumns(self._arrow, self._temporary, self._escape_surrogates)

    def declare_rules(self, definition: object) -> None:
        self._waiting.declare_rules(definition)

    def _write(self, records: list[Record]) -> None:
        names = dict.fromkeys(chain.from_iterable(records))
        self._waiting.add(len(records), {name: [r.get(name) for r in records] for name in names})

    def write_columns(self, columns: "Columns") -> None:
        length, by_name = columns
        if self._source is not None:
            by_name = {source_column(by_name): [self._source] * length, **by_name}
        if length:
            self._waiting.add(length, by_name)

    def declare_shape(self, shape: Shape) -> None:
        with self._explained():
            self._open(self._arrow.schema(shape.in_arrow(self._arrow)))

    def write_places(self, batch: PlaceBatch) -> None:
        with self._explained():
            self._batches.append(arrow_places.record_batch(self._arrow, batch, self._file.schema))
            self._batch_bytes += self._batches[-1].nbytes
            if self._batch_bytes >= _GROUP_BYTES:
                self._write_batches()

    def _finish(self) -> None:
        with self._explained():
            if self._file is None:
                self._write_waiting()
            self._write_batches()
            self._file.close()

    def _write_waiting(self) -> None:
        self._open(self._waiting.schema())
        for table in self._waiting.tables(_GROUP_BYTES):
            self._file.write_table(table)

    def _open(self, schema: Any) -> None:
        self._file = self._parquet.ParquetWriter(
            self._output.file, schema, dictionary_pagesize_limit=_DICTIONARY_BYTES
        )

    def _write_batches(self) -> None:
        if self._batches:
            self._file.write_table(self._arrow.Table.from_batches(self._batches))
        self._batches, self._batch_bytes = [], 0

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except self._arrow.ArrowException as error:
            raise OutputError(f"Parquet cannot hold these records: {error}. Use JSON.") from error

    def discard(self) -> None:
        with suppress(OSError):  # On a full disk, what they still hold cannot be written either.
            self._temporary.close()
        with suppress(OSError, ValueError):
            if self._file is not None:
                self._file.close()
        super().discard()
