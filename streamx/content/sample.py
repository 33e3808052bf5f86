"""Reading some pages of one site side by side."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable

from streamx import Document
from streamx.content.locating import LEAST_PROSE, SHORTEST_PASSAGE, Candidate, Ranking
from streamx.content.markup import size_of
from streamx.content.naming import place_of
from streamx.content.page import ParsedPage
from streamx.content.reading import Content, Reading, rank
from streamx.content.surroundings import selectors_around
from streamx.content.template import Template

SAMPLE_SIZE = 20
_LEFT_OF_A_COPY = 0.15  # Of a page's score, once what other pages have is taken away.


class Sample:
    def __init__(self, documents: Iterable[Document]) -> None:
        pages = list(map(ParsedPage, documents))
        originals, self._texts = _without_copies(pages)
        self._titles = _shared([page.titles.parts() for page in originals])
        rankings = {page: rank(page, self._titles, self._texts) for page in pages}
        self._home = _most_agreed([rankings[page] for page in originals])
        self._readings = {
            page: Reading(ranking, ranking.choose(lambda each: _place(each) == self._home))
            for page, ranking in rankings.items()
        }
        self._originals = [self._readings[page] for page in originals]
        self._lines = _shared([{line.text for line in each.lines} for each in self._originals])

    def contents(self) -> list[Content]:
        return [reading.content(self._lines) for reading in self._readings.values()]

    def template(self) -> Template:
        count = len(self._originals)
        drop = selectors_around(self._originals, self._lines, min(_quorum(count), count))
        return Template(self._home or None, drop, self._titles, self._texts, self._lines)


def _quorum(pages: int) -> int:
    """A site may have a few layouts, so a third of its pages is enough."""
    return max(2, math.ceil(pages / 3))


def _shared(sets: list[set[str]]) -> frozenset[str]:
    on_at_least: list[set[str]] = [set() for _ in range(_quorum(len(sets)))]  # One page, two, ...
    for items in sets:
        for fewer in reversed(range(len(on_at_least) - 1)):
            on_at_least[fewer + 1] |= on_at_least[fewer] & items
        on_at_least[0] |= items
    return frozenset(on_at_least[-1])


def _without_copies(pages: list[ParsedPage]) -> tuple[list[ParsedPage], frozenset[str]]:
    """Return the pages that count, and the texts that those share.

    A text that is there twice, as in a print view or on a blog's front page, is no boilerplate.
    """
    texts = {page: set(page.texts) for page in pages}
    shared = at_first = _shared(list(texts.values()))
    for page in reversed(pages):
        if shared and _opens_with(page, shared) and _has_little_else(page, at_first):
            del texts[page]
            shared = _shared(list(texts.values()))
    return list(texts), shared


def _opens_with(page: ParsedPage, shared: frozenset[str]) -> bool:
    """Whether its headline, and the passage after that, are among the shared texts."""
    headline = page.span_of(page.titles.choose(()).headline)
    if not shared.issuperset(page.texts[headline.start : headline.stop]):
        return False
    passages = (text for text in page.texts[headline.stop :] if size_of(text) >= SHORTEST_PASSAGE)
    first = next(passages, None)
    return first is None or first in shared


def _has_little_else(page: ParsedPage, shared: frozenset[str]) -> bool:
    title = page.titles.choose(())
    own, whole = (Ranking(page, title, texts).candidates[0].score for texts in (shared, ()))
    # A short text amid long boilerplate looks the same, but for its title.
    has_same_title = title.headline is not None and page.titles.of_tab in shared
    return own < _LEFT_OF_A_COPY * whole and (has_same_title or own < LEAST_PROSE)


def _place(candidate: Candidate) -> str:
    return place_of(candidate.first.element)


def _most_agreed(rankings: list[Ranking]) -> str:
    """Return the place that wins on most pages. Between equals, their rivals decide."""
    wins: Counter[str] = Counter()
    shares: dict[str, float] = defaultdict(float)
    for ranking in rankings:
        if best := ranking.candidates[0].score:
            places = list(map(_place, ranking.candidates))
            wins[places[0]] += 1
            for place, candidate in zip(places, ranking.candidates, strict=True):
                shares[place] += candidate.score / best
    return max(wins, key=lambda place: (wins[place], shares[place]), default="")
