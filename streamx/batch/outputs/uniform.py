"""Writing records whose columns are not known in advance to a format that has columns."""

import marshal
from array import array
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from streamx.batch.outputs.record_shape import Shape
from streamx.batch.outputs.sinks import temporary_file_beside
from streamx.batch.outputs.writer import Record, Writer, source_column
from streamx.core.nodes.record_columns import Place, PlaceBatch

_START, _RECORDS, _PLACES, _END = range(4)


class UniformWriter(Writer):
    """Keeps the records in a temporary file until the last one has shown its columns.

    Then `writer` gets them all in one shape. They are made of dicts, lists, texts and None, or come
    as batches of columns if `writer` takes those.
    """

    def __init__(self, writer: Writer, path: str | None) -> None:
        self._writer = writer
        self.replaces_file = writer.replaces_file
        self.takes_columns = writer.takes_columns
        self._waiting = temporary_file_beside(path)
        self._is_for_standard_output = path is None
        self._shape = Shape(0)
        self._is_labelled = False

    def start_page(self, source: str | None, address: str | None) -> None:
        # A store records each page's address by itself.
        self._is_labelled = source is not None and self.replaces_file
        self._keep(_START, (source, address))

    def write_records(self, records: list[Record]) -> None:
        self._shape.add_records(records)
        self._keep(_RECORDS, records)

    def write_places(self, batch: PlaceBatch) -> None:
        self._shape.add_places(batch.places)
        self._keep(_PLACES, (batch.length, [*map(tuple, batch.places)]))

    def end_page(self, is_whole: bool) -> None:
        self._keep(_END, is_whole)

    def commit(self, instead: str | None = None) -> None:
        writer, shape = self._writer, self._shape
        column = source_column(shape.members)
        if self._is_labelled:
            shape.members = {column: Shape(1), **shape.members}
        writer.declare_shape(shape)
        label = ""
        for event, value in self._kept():
            if event == _START:
                source, address = value
                if self._is_labelled:
                    label = source.encode(errors="backslashreplace").decode()
                writer.start_page(None, address)
            elif event == _RECORDS:
                shape.make_lists(value)
                writer.write_records([{column: label} | each for each in value] if label else value)
            elif event == _PLACES:
                batch = PlaceBatch(value[0], [*map(Place._make, value[1])])
                if label:
                    batch.places.append(_constant(column, label.encode(), batch.places[0].length))
                writer.write_places(batch)
            else:
                writer.end_page(value)
        writer.commit(instead)

    def give_up(self) -> None:
        if self._is_for_standard_output:
            self.commit()

    def discard(self) -> None:
        with suppress(OSError):  # On a full disk, closing fails as it flushes the buffer.
            self._waiting.close()
        self._writer.discard()

    def _keep(self, event: int, value: Any) -> None:
        data = marshal.dumps((event, value))
        self._waiting.write(len(data).to_bytes(8))
        self._waiting.write(data)

    def _kept(self) -> Iterator[tuple[int, Any]]:
        self._waiting.seek(0)
        while size := self._waiting.read(8):  # `marshal.load` would read each value separately.
            yield marshal.loads(self._waiting.read(int.from_bytes(size)))


def _constant(name: str, text: bytes, length: int) -> Place:
    """Return a column in which each of `length` records has this text, which is not empty."""
    owners = array("i", range(length)).tobytes()
    bits = b"\xff" * (length // 8 + 1)
    offsets = array("i", range(0, (length + 1) * len(text), len(text))).tobytes()
    return Place(0, name, False, False, length, owners, bits, bits, offsets, text * length)
