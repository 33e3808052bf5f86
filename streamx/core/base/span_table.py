"""A growing hash table that is looked up by a span of bytes, with no object made for the key."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes

_SPREAD = 0x9E3779B97F4A7C15
_WORD = 0xFFFFFFFFFFFFFFFF
_SEED = hash(__name__) & _WORD  # It differs in each process, so no input can plan collisions.
# An entry is a run of 64-bit words: these fields, and then the key's bytes.
_HASH, _GROUP, _LENGTH, _VALUE, _KEY = range(5)


class SpanTable:
    """Maps a key to an integer above 0. A key is a span of bytes within a numbered group."""

    def __init__(self) -> None:
        self._entry_block = memory.new_block()
        self._entries = memory.resize_words(self._entry_block, 128)
        self._capacity = 128
        self.size = 1  # In words. Offset 0 stands for no entry.
        self.count = 0
        self._rehash(32)

    def get(self, group: int, data: Bytes, start: int, end: int) -> int:
        """Return the key's value, or 0."""
        code = _hash_of(group, data, start, end)
        slot = code & self._mask
        while self._slots[slot]:
            entry = self._slots[slot]
            if self._entries[entry + _HASH] == code and self._has_key(
                entry, group, data, start, end
            ):
                return self._entries[entry + _VALUE]
            slot = slot + 1 & self._mask
        return 0

    def _has_key(self, entry: int, group: int, data: Bytes, start: int, end: int) -> bool:
        if self._entries[entry + _GROUP] != group or self._entries[entry + _LENGTH] != end - start:
            return False
        entry += _KEY
        while start < end:
            if self._entries[entry] != memory.packed(data, start, min(start + 8, end)):
                return False
            entry += 1
            start += 8
        return True

    def add(self, group: int, data: Bytes, start: int, end: int, value: int) -> None:
        """Add a key that is not in the table."""
        entry = self.size
        self.size += _entry_size(end - start)
        if self.size > self._capacity:
            self._capacity = self.size * 2
            self._entries = memory.resize_words(self._entry_block, self._capacity)
        self._entries[entry + _HASH] = _hash_of(group, data, start, end)
        self._entries[entry + _GROUP] = group
        self._entries[entry + _LENGTH] = end - start
        self._entries[entry + _VALUE] = value
        for at in range(_KEY, self.size - entry):
            self._entries[entry + at] = memory.packed(data, start, min(start + 8, end))
            start += 8
        self.count += 1
        if self.count * 2 > self._mask:
            self._rehash(self.count * 8)
        else:
            self._place(entry)

    def _rehash(self, least_slots: int) -> None:
        self._mask = 1
        while self._mask + 1 < least_slots:
            self._mask = self._mask * 2 + 1
        self._slot_block = memory.new_block()
        self._slots = memory.resize_ints(self._slot_block, self._mask + 1)
        entry = 1
        while entry < self.size:
            self._place(entry)
            entry += _entry_size(self._entries[entry + _LENGTH])

    def _place(self, entry: int) -> None:
        slot = self._entries[entry + _HASH] & self._mask
        while self._slots[slot]:
            slot = slot + 1 & self._mask
        self._slots[slot] = entry


def _entry_size(length: int) -> int:
    return _KEY + (length + 7) // 8


def _hash_of(group: int, data: Bytes, start: int, end: int) -> int:
    code = (_SEED ^ group) * _SPREAD & _WORD
    while start < end:
        code = (code ^ code >> 32 ^ memory.packed(data, start, min(start + 8, end))) * _SPREAD
        code &= _WORD
        start += 8
    return code ^ code >> 32
