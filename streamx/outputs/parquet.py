"""Parquet. A file has one schema, and any record may widen it, so they wait in a temporary file."""

import os
import pickle
import tempfile
from contextlib import suppress
from itertools import chain
from typing import Any

from streamx.base.extras import require
from streamx.outputs.sinks import FileOutput, OutputError
from streamx.outputs.values import as_text
from streamx.outputs.writer import Record, Writer

_GROUP_BYTES = 4 << 20  # Of pickled records in one row group.


class ParquetWriter(Writer):
    def __init__(self, path: str) -> None:
        self._arrow = require("pyarrow", "parquet", "Writing Parquet")
        self._parquet = require("pyarrow.parquet", "parquet", "Writing Parquet")
        self._output = FileOutput(path)
        super().__init__(self._output)
        # Beside the output, since the system's temporary folder may be in memory.
        folder = os.path.dirname(os.path.realpath(path)) if self._output.file.seekable() else None
        self._waiting = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        self._types: dict[str, Any] = {}  # None for a column of mixed types, which becomes text.
        self._faults = (self._arrow.ArrowException, OverflowError)

    def _write(self, records: list[Record]) -> None:
        for name in dict.fromkeys(chain.from_iterable(records)):
            known = self._types.get(name, self._arrow.null())
            if known is not None:
                self._types[name] = self._widened(known, [record.get(name) for record in records])
        pickle.dump(records, self._waiting)

    def _widened(self, known: Any, values: list[object]) -> Any:
        arrow = self._arrow
        try:
            found = arrow.array(values).type
            if found == known:
                return known
            schemas = [arrow.schema([("column", kind)]) for kind in (known, found)]
            return arrow.unify_schemas(schemas, promote_options="permissive").field(0).type
        except self._faults:
            return None

    def _finish(self) -> None:
        arrow = self._arrow
        schema = arrow.schema(
            (name, arrow.string() if kind in (None, arrow.null()) else kind)
            for name, kind in self._types.items()
        )
        end = self._waiting.tell()
        self._waiting.seek(0)
        try:
            with self._waiting, self._parquet.ParquetWriter(self._output.file, schema) as file:
                while (start := self._waiting.tell()) < end:
                    records: list[Record] = []
                    while self._waiting.tell() < min(start + _GROUP_BYTES, end):
                        records += pickle.load(self._waiting)
                    columns = {name: self._column(name, records) for name in self._types}
                    file.write_table(arrow.table(columns, schema))
        except self._faults as error:
            raise OutputError(f"Parquet cannot hold these records: {error}. Use JSON.") from error

    def _column(self, name: str, records: list[Record]) -> list[object]:
        values = [record.get(name) for record in records]
        return list(map(as_text, values)) if self._types[name] is None else values

    def discard(self) -> None:
        with suppress(OSError):  # On a full disk, what it still holds cannot be written either.
            self._waiting.close()
        super().discard()
