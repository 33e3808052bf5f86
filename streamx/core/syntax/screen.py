"""Ruling an element out from its tag's bytes alone, before a record is made for it.

`.advert` can match only a tag in which "advert" stands, or which has a character reference.
"""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.syntax import attributes, tags

_MOST_WORDS = 12  # Searching for more takes longer than matching the element.


class Screen:
    def __init__(self) -> None:
        # By name, the words of which a tag needs one. None lets every tag through.
        self._words: list[tuple[bytes, ...] | None] = [()] * tags.COUNT

    def add(self, name: int, word: bytes) -> None:
        """Let through this name's tags that have a word of lower-case ASCII, or with b"" all."""
        words = self._words[name]
        if words is None or not word or len(words) == _MOST_WORDS:
            self._words[name] = None
        elif word not in words:
            self._words[name] = (*words, word)

    def may_match(self, name: int, data: Bytes, start: int, end: int) -> bool:
        """The span has the attributes of an HTML tag."""
        words = self._words[name]
        if words is None:
            return True
        for word in words:
            if attributes.contains(data, start, end, word):
                return True
        return memory.find_far(data, ord("&"), ord("&"), start, end) < end
