"""The output of a lossless `rewrite`: ranges of the source, and new markup between them."""

from streamx.core.base.buffer import Buffer
from streamx.core.records.origins import Origins


class Splice:
    def __init__(self, origins: Origins) -> None:
        self._origins = origins
        self.out = Buffer(0)
        self._copied_to = 0
        self.is_changed = False

    def copy(self, begin: int, end: int) -> None:
        """Append a range of the source."""
        self.is_changed |= begin != self._copied_to
        self._copied_to = end
        offset = self._origins.source.offset
        self.out.write(self._origins.source.data, begin - offset, end - offset)

    def write(self, markup: bytes, allows_references: bool) -> None:
        """Append new UTF-8. With `allows_references`, any character in it may be a reference."""
        self.is_changed = True
        self.out.write_bytes(markup)

    def finish(self) -> None:
        self.is_changed |= self._copied_to != self._origins.length()
