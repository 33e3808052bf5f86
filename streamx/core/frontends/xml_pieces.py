"""Cutting the input into the pieces that expat gets.

Expat scans an unfinished token again with every piece. Since 2.6 it avoids that by putting off
the work, which makes handlers late. Here a long token is held back until its end has arrived.
"""

import re

_BATCH = 1 << 14
_LONG = 1 << 10
CONTEXT = 1 << 9  # Bytes kept in front of the unfinished token.

_IN_TAG = re.compile(rb"""[>"']""")
_ENDS = {
    b"<!--": re.compile(rb"--"),
    b"<?": re.compile(rb"\?>"),
    b"<": _IN_TAG,
    b'"': re.compile(rb'"'),
    b"'": re.compile(rb"'"),
    b"": re.compile(rb"[ \n\t\r;<>]"),
}
_DECLARATION = re.compile(rb"[<%]")


class Pieces:
    """Expat has been given `data[:fed]`, and has finished with `data[:done]`."""

    def __init__(self, max_token: int) -> None:
        self.data = bytearray()
        self.offset = 0  # Of `data[0]` in the input.
        self.fed = self.done = 0
        self._max_token = max_token
        self._awaited: list[re.Pattern[bytes]] = []  # What closes the long token; innermost last.
        self._searched = 0

    def token_end(self, is_final: bool) -> int:
        """Return how far expat must read to get on, or `fed` if it should wait for more input."""
        size = len(self.data)
        if self.fed - self.done < _LONG:
            return min(self.fed + 1, size)
        if self._find_end():
            return min(max(self._searched, self.fed + 1), size)
        return size if is_final or size - self.done >= self._max_token else self.fed

    def _find_end(self) -> bool:
        if not self._searched:
            opening = next(start for start in _ENDS if self.data.startswith(start, self.done))
            self._awaited = [_ENDS[opening]]
            self._searched = self.done + len(opening)
        while self._awaited:
            found = self._awaited[-1].search(self.data, self._searched)
            if found is None:
                self._searched = max(self._searched, len(self.data) - 1)
                return False
            self._searched = found.end()
            if self._awaited[-1] is _IN_TAG and found[0] != b">":
                self._awaited.append(_ENDS[bytes(found[0])])
            else:
                self._awaited.pop()
        return True

    def piece_end(self, token_end: int, in_prolog: bool) -> int:
        """A DTD goes in one declaration at a time, so that entities are known before their use."""
        end = min(token_end + _BATCH, len(self.data), self.done + self._max_token)
        found = _DECLARATION.search(self.data, token_end, end) if in_prolog else None
        return found.start() if found else end

    def locate(self, byte_index: int) -> int:
        """Turn one of expat's offsets, which have 32 bits on Windows, into one in `data`."""
        return (byte_index - self.offset) % 2**32

    def finish_up_to(self, byte_index: int) -> None:
        done = self.locate(byte_index)
        if self.done < done <= self.fed:
            spent = max(done - CONTEXT, 0)
            del self.data[:spent]
            self.offset += spent
            self.fed -= spent
            self.done = done - spent
            self._searched = 0
