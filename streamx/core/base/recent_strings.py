"""Sharing the short strings that a page repeats, such as names and indentation.

That saves making and freeing each one, and a dict need not hash it again.
"""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes

_LONGEST = 48
_SPREAD = 0x9E3779B97F4A7C15
_WORD = 0xFFFFFFFFFFFFFFFF
_SLOT_BITS = 10


class RecentStrings:
    """Each slot has the last ASCII string with its hash."""

    def __init__(self) -> None:
        self._strings = [""] * (1 << _SLOT_BITS)

    def get(self, data: Bytes, start: int, end: int) -> str | None:
        """Return the string of a span, if it is here."""
        if not 0 < end - start <= _LONGEST:
            return None
        found = self._strings[_slot_of(data, start, end)]
        if len(found) != end - start:
            return None
        return found if memory.equals(memory.ascii_pointer(found), 0, data, start, end) else None

    def add(self, data: Bytes, start: int, end: int, string: str) -> str:
        """Take the string of a span, and return it."""
        if 0 < end - start <= _LONGEST and memory.is_ascii(string):
            self._strings[_slot_of(data, start, end)] = string
        return string


def _slot_of(data: Bytes, start: int, end: int) -> int:
    word = memory.packed(data, max(start, end - 8), end) ^ (end - start)
    return (word * _SPREAD & _WORD) >> (64 - _SLOT_BITS)
