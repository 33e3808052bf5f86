"""Finding the texts that the pages of a site have in common.

A text counts as shared only if it is in the same place on each page. A story's opening is often
also a teaser in the side bar of every page, and must still be kept in the story.
"""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol, TypeAlias

MANY_PAGES = 4  # If fewer share a paragraph, they may be related stories that reuse it.

Shared: TypeAlias = Mapping[str, Mapping[str, int]]  # By text and place, a count of pages.


class Placed(Protocol):
    @property
    def text(self) -> str: ...
    @property
    def place(self) -> str: ...
    def pages_among(self, places: Mapping[str, int]) -> int:
        """Return the count of pages for the place where this text is, or 0."""


def quorum(pages: int) -> int:
    """Return how many pages must have a text. A third is enough, as a site has several layouts."""
    return max(2, math.ceil(pages / 3))


def anywhere(pages: list[set[str]]) -> frozenset[str]:
    """Return the texts that a quorum of the pages have, in any place."""
    on_at_least: list[set[str]] = [set() for _ in range(quorum(len(pages)))]  # One page, two, ...
    for texts in pages:
        for fewer in reversed(range(len(on_at_least) - 1)):
            on_at_least[fewer + 1] |= on_at_least[fewer] & texts
        on_at_least[0] |= texts
    return frozenset(on_at_least[-1])


def in_one_place(pages: Sequence[Sequence[Placed]]) -> Shared:
    """Return the texts that a quorum of the pages have in the same place."""
    common = anywhere([{each.text for each in page} for page in pages])
    counts: Counter[tuple[str, str]] = Counter()
    for page in pages:
        counts.update({(each.text, each.place) for each in page if each.text in common})
    shared: dict[str, dict[str, int]] = {}
    for (text, place), count in counts.items():
        if count >= quorum(len(pages)):
            shared.setdefault(text, {})[place] = count
    return shared


def pages_with(placed: Iterable[Placed], shared: Shared) -> list[int]:
    """Return how many pages share each of the texts, or 0."""
    return [each.pages_among(shared[each.text]) if each.text in shared else 0 for each in placed]
