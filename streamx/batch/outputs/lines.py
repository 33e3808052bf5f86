"""The formats that have one result on each line: plain values, and JSON Lines."""

from streamx.batch.outputs.sinks import Sink
from streamx.batch.outputs.writer import Record, Writer


class LinesWriter(Writer):
    """Writes each value after its source and a tab."""

    def __init__(self, sink: Sink, end: str, is_markup: bool) -> None:
        super().__init__(sink)
        self._end = end
        self._line_feed, self._return = ("&#10;", "&#13;") if is_markup else (" ", " ")

    def write_values(self, name: str, values: list[str]) -> None:
        if not values:
            return
        label = "" if self._source is None else " ".join(self._source.splitlines()) + "\t"
        text = f"\0{label}".join(values)  # Parsing leaves no NUL in a page.
        if self._end == "\n":
            text = text.replace("\n", self._line_feed).replace("\r", self._return)
        self._sink.write(f"{label}{text}\0".replace("\0", self._end).encode())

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
