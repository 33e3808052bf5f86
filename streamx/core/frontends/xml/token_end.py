"""Watches for the end of a token that arrives in many chunks.

The scanner reads a token from its start. If it tried again after each small chunk, a long token
would take quadratic time. This search goes on where it stopped, and so reads each byte once.
"""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.syntax import attributes


class TokenEnd:
    def __init__(self) -> None:
        self._start_over(-1)

    def _start_over(self, token: int) -> None:
        self._token = token
        self._searched = 0  # Counted from the token's start, which moves as input is discarded.
        self._closing = b""  # What ends the quote, comment or instruction that the search is in.
        self._in_subset = self._in_declaration = False

    def may_have_come(self, data: Bytes, start: int, end: int, token: int) -> bool:
        """Whether the scanner should try again. `token` is its offset in the whole input."""
        if token != self._token:
            self._start_over(token)
        if data[start] == ord("&"):  # No sound reference is long, so it need not be read at once.
            has_doubled = end - start >= 2 * self._searched
            self._searched = end - start if has_doubled else self._searched
            return has_doubled
        if attributes.starts_with(data, start, end, b"<!--", False):
            return self._skip_to(b"--", data, start, max(self._searched, 4), end)
        if attributes.starts_with(data, start, end, b"<?", False):
            return self._skip_to(b"?>", data, start, max(self._searched, 2), end)
        return self.find(data, start, end, token) > 0

    def _skip_to(self, closing: bytes, data: Bytes, start: int, searched: int, end: int) -> bool:
        found = find_closing(closing, data, start + searched, end)
        self._searched = (
            found if found < end else max(end - len(closing), start + searched)
        ) - start
        return found < end

    def find(self, data: Bytes, start: int, end: int, token: int) -> int:
        """Return the offset after the tag or doctype at `start`, or 0 if it is not complete."""
        if token != self._token:
            self._start_over(token)
        while True:
            if self._closing:
                if not self._skip_to(self._closing, data, start, self._searched, end):
                    return 0
                self._searched += len(self._closing)
                self._closing = b""
            at = start + self._searched
            if at == end:
                return 0
            if self._in_subset:
                if data[at] == ord("<") and end - at < 4:
                    return 0
                self._step_in_subset(data, at, end)
            elif data[at] == ord(">"):
                return at + 1
            elif data[at] in b"\"'":
                self._closing = memory.to_bytes(data, at, at + 1)
            elif data[at] == ord("["):
                self._in_subset = data[start + 1] == ord("!")
            self._searched += 1

    def _step_in_subset(self, data: Bytes, at: int, end: int) -> None:
        """Follow the DTD loosely, so that a broken declaration does not hide its end."""
        if attributes.starts_with(data, at, end, b"<!--", False):
            self._closing = b"-->"
            self._searched += 3
        elif attributes.starts_with(data, at, end, b"<?", False):
            self._closing = b"?>"
            self._searched += 1
        elif data[at] in b"<>]":
            self._in_declaration = data[at] == ord("<")
            self._in_subset = data[at] != ord("]")
        elif data[at] in b"\"'" and self._in_declaration:
            self._closing = memory.to_bytes(data, at, at + 1)


def find_closing(closing: bytes, data: Bytes, start: int, end: int) -> int:
    """Return the offset of the first `closing`, or `end`."""
    while start < end:
        start = memory.find_byte(data, closing[0], start, end)
        if attributes.starts_with(data, start, end, closing, False):
            return start
        start += 1
    return end
