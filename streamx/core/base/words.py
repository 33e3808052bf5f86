"""A hash table for short names, keyed by their bytes packed into one integer."""

from collections.abc import Mapping

from streamx.core.base import memory

_SPREAD = 0x9E3779B97F4A7C15
_WORD = 0xFFFFFFFFFFFFFFFF


class WordTable:
    """Maps a few hundred names to positive numbers. Names of more than 8 bytes are left out."""

    def __init__(self, numbers: Mapping[str, int]) -> None:
        self._blocks = (memory.new_block(), memory.new_block())
        slots = 2048 + len(numbers)
        self._numbers = memory.resize_ints(self._blocks[0], slots)
        self._words = memory.resize_words(self._blocks[1], slots)
        for name, number in numbers.items():
            if len(name) <= 8:
                word = int.from_bytes(name.encode(), "little")
                slot = self._slot_of(word)
                self._words[slot] = word
                self._numbers[slot] = number

    def _slot_of(self, word: int) -> int:
        slot = (word * _SPREAD & _WORD) >> 53  # The top 11 bits.
        while self._words[slot] != word and self._words[slot]:
            slot += 1
        return slot

    def number_of(self, word: int) -> int:
        """`word` is from `memory.packed`. Return 0 for a name that is not here."""
        return self._numbers[self._slot_of(word)]
