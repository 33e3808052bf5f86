"""The formats that have one result on each line: plain values, and JSON Lines."""

from itertools import repeat

from streamx.batch.outputs.sinks import Sink
from streamx.batch.outputs.writer import Record, Writer


class LinesWriter(Writer):
    """Writes each value after its source and a tab."""

    def __init__(self, sink: Sink, end: str, is_markup: bool) -> None:
        super().__init__(sink)
        self._end = end
        # What stands for each character that would end a value early. Repaired XML may hold a NUL.
        self._escapes = {"\n": "&#10;", "\r": "&#13;"} if is_markup else {"\n": " ", "\r": " "}
        if end == "\0":
            self._escapes = {"\0": "\ufffd"}

    def write_values(self, name: str, values: list[str]) -> None:
        if not values:
            return
        label = "" if self._source is None else " ".join(self._source.splitlines()) + "\t"
        joined = "".join(values)
        for mark, escape in self._escapes.items():
            if mark in joined:
                values = list(map(str.replace, values, repeat(mark), repeat(escape)))
        self._sink.write(f"{label}{(self._end + label).join(values)}{self._end}".encode())

    def _write(self, records: list[Record]) -> None:
        lines = ("\t".join(map(str, record.values())) + self._end for record in records)
        self._sink.write("".join(lines).encode())


class JsonLinesWriter(Writer):
    takes_json_lines = True

    def write_lines(self, lines: bytes) -> None:
        self._sink.write(lines)

    def _write(self, records: list[Record]) -> None:
        # `streamx records` only writes finished lines, and starts faster without pydantic.
        from streamx.batch.outputs.structured import json_lines

        self.write_lines(json_lines(records))
