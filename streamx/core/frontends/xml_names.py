"""Expat never forgets a name, so the distinct ones count towards `Limits.buffer`."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.frontends.writer import RecordWriter
from streamx.core.syntax import attributes

_NAME_BYTES = 256  # What a name costs in expat's tables and in ours, without its letters.


class Names:
    def __init__(self, records: RecordWriter) -> None:
        self._writer = records
        self._all: set[bytes] = set()
        self._recent = [b""] * 256  # By a quick hash, so that a known name makes no object.
        self._size = 0

    def count(self, data: Bytes, start: int, end: int) -> None:
        slot = (data[start] * 7 + data[end - 1] * 31 + end - start) & 255
        name: bytes = self._recent[slot]
        if len(name) != end - start or not attributes.starts_with(data, start, end, name, False):
            self._recent[slot] = self._add(memory.to_bytes(data, start, end))

    def _add(self, name: bytes) -> bytes:
        if name not in self._all:
            self._all.add(name)
            self._size += _NAME_BYTES + 2 * len(name)
            if self._size > self._writer.max_held:
                raise self._writer.limit_error("buffer", "The table of distinct names in the XML")
        return name
