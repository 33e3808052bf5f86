"""Comparing a sample of one site's pages."""

from collections.abc import Iterable
from functools import cached_property

from streamx import Document
from streamx.content.extraction import Extraction
from streamx.content.locating import LEAST_PROSE, SHORTEST_PASSAGE
from streamx.content.overruling import is_in_doubt, overrule
from streamx.content.page import ParsedPage
from streamx.content.page_index import size_of
from streamx.content.result import Content
from streamx.content.sharing import Shared, anywhere, in_one_place, quorum
from streamx.content.surroundings import selectors_around
from streamx.content.template import Template
from streamx.content.titles import names_of_site

SAMPLE_SIZE = 20
_LEFT_OF_A_COPY = 0.15  # A copy keeps less of its score once shared texts are removed.


class Sample:
    def __init__(self, documents: Iterable[Document]) -> None:
        pages = list(map(ParsedPage, documents))
        self._originals, self._common = _without_copies(pages)
        self._titles = names_of_site([page.titles for page in self._originals])
        self._extractions = {page: self._read(page) for page in pages}
        self._lines = in_one_place([self._extractions[page].lines for page in self._originals])

    def contents(self) -> list[Content]:
        return [extraction.content(self._lines) for extraction in self._extractions.values()]

    def template(self) -> Template:
        extractions = [self._extractions[page] for page in self._originals]
        least = min(quorum(len(extractions)), len(extractions))
        return Template(
            around=selectors_around(extractions, self._lines, least),
            titles=self._titles,
            texts=self._texts,
            lines=self._lines,
        )

    def _read(self, page: ParsedPage) -> Extraction:
        title = page.titles.choose(self._titles)
        ranking = page.rank()
        if is_in_doubt(page, ranking, self._common):
            ranking = overrule(page, ranking, title, self._texts)
        return Extraction(page, ranking, title)

    @cached_property
    def _texts(self) -> Shared:
        """The shared texts with their places. They are costly to find, and seldom needed."""
        return in_one_place([page.placed_texts() for page in self._originals])


def _without_copies(pages: list[ParsedPage]) -> tuple[list[ParsedPage], frozenset[str]]:
    """Return the pages that are not copies of others, and the texts that those pages share.

    An article may appear twice, as in a print view or on a blog's front page. That must not make
    its text count as boilerplate.
    """
    texts = {page: set(page.texts) for page in pages}
    shared = at_first = anywhere(list(texts.values()))
    for page in reversed(pages):
        if shared and _opens_with(page, shared) and _has_little_else(page, at_first):
            del texts[page]
            shared = anywhere(list(texts.values()))
    return list(texts), shared


def _opens_with(page: ParsedPage, shared: frozenset[str]) -> bool:
    """Whether its headline, and the passage after that, are among the shared texts."""
    headline = page.index.span_of(page.titles.alone.headline)
    if not shared.issuperset(page.texts[headline.start : headline.stop]):
        return False
    passages = (text for text in page.texts[headline.stop :] if size_of(text) >= SHORTEST_PASSAGE)
    first = next(passages, None)
    return first is None or first in shared


def _has_little_else(page: ParsedPage, shared: frozenset[str]) -> bool:
    title = page.titles.alone
    own, whole = (page.rank(title, texts).best.score for texts in (shared, ()))
    # A short text amid long boilerplate also looks like a copy, but has a title of its own.
    has_same_title = title.headline is not None and page.titles.of_tab in shared
    return own < _LEFT_OF_A_COPY * whole and (has_same_title or own < LEAST_PROSE)
