"""A file-like reader over chunks, for WARC, MIME and tar."""

import re
from collections.abc import Iterable, Iterator

from streamx.core.base import patterns

LONGEST_HEADER = 1 << 20

_HEADER_END = patterns.lazy(rb"\n\r?\n")


class Reader:
    """Reads no further ahead than needed. Once the input has raised, every read raises again."""

    def __init__(self, pieces: Iterable[bytes]) -> None:
        self._pieces = iter(pieces)
        self._data = b""
        self._position = 0
        self._fault: Exception | None = None

    def _fill(self) -> bool:
        if self._fault is not None:
            raise self._fault
        try:
            piece = next(filter(None, self._pieces), b"")
        except Exception as error:
            self._fault = error
            raise
        self._data, self._position = self._data[self._position :] + piece, 0
        return bool(piece)

    def peek(self, size: int) -> bytes:
        """Return the next `size` bytes, or all that is left, without taking them."""
        while len(self._data) - self._position < size and self._fill():
            pass
        return self._data[self._position : self._position + size]

    def read(self, size: int) -> bytes:
        """Take up to `size` bytes. Only the end of the input gives none."""
        if size and self._position == len(self._data):
            self._fill()
        data = self._data[self._position : self._position + size]
        self._position += len(data)
        return data

    def skip_line_breaks(self) -> bytes:
        """Take the line breaks that come next, and return the last few."""
        skipped = b""
        while self.peek(1) in (b"\r", b"\n"):
            skipped = skipped[-3:] + self.read(1)
        return skipped

    def read_header(self, may_end_input: bool = False) -> bytes:
        """Take the lines up to and including the first empty one."""
        for empty in (b"\n", b"\r\n"):
            if self.peek(len(empty)) == empty:
                return self.read(len(empty))
        while not (end := _HEADER_END.search(self._data, self._position)):
            if len(self._data) - self._position > LONGEST_HEADER:
                raise OSError("a header does not end")
            if not self._fill():
                if may_end_input:
                    return self.read(len(self._data))
                raise EOFError("it ends in a header")
        return self.read(end.end() - self._position)

    def read_until(self, mark: re.Pattern[bytes], longest: int) -> Iterator[bytes]:
        """Yield what comes before `mark`, which has at most `longest` bytes, and is not taken."""
        while not (found := mark.search(self._data, self._position)):
            if (size := len(self._data) - self._position - longest) > 0:
                yield self.read(size)
            if not self._fill():
                raise EOFError("it ends in a part")
        yield self.read(found.start() - self._position)
