"""A parsed page, with the texts that are compared between the pages of a site."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from streamx import Document, Element, SelectorError
from streamx.content.discussions import words_for_posts
from streamx.content.locating import Ranking
from streamx.content.naming import place_of
from streamx.content.page_index import PageIndex
from streamx.content.titles import Title, Titles

_METAS = frozenset({"description", "og:description", "og:site_name", "og:title", "og:url"})


class PlacedText(NamedTuple):
    text: str
    page: PageIndex
    position: int

    @property
    def place(self) -> str:
        return place_of(self.page.parent_at(self.position))

    def pages_among(self, places: Mapping[str, int]) -> int:
        if count := places.get(self.place):
            return count
        # A saved template may name the same place by a class that `place_of` passes over.
        parent = self.page.parent_at(self.position)
        for place, count in places.items():
            with suppress(SelectorError):
                if isinstance(parent, Element) and parent.matches(place):
                    return count
        return 0


class ParsedPage:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.index = PageIndex(document)
        self.metas = self.index.metas(_METAS)
        self.titles = Titles(self.index, self.metas)

    @cached_property
    def texts(self) -> list[str]:
        """The text nodes that are not blank, stripped, by position."""
        return self.index.texts()

    def placed_texts(self) -> list[PlacedText]:
        return [PlacedText(text, self.index, position) for position, text in enumerate(self.texts)]

    def rank(self, title: Title | None = None, shared: Collection[str] = ()) -> Ranking:
        """Rank the passages that are not `shared`. `title` is by default the page's own guess."""
        headline = (title or self.titles.alone).headline
        ranking = Ranking(self.index, headline, shared, 0)
        if ranking.has_comments and (words := words_for_posts(self.index, self.metas, self.titles)):
            return Ranking(self.index, headline, shared, words)
        return ranking

    def urls(self) -> list[str]:
        """Return the addresses that the page has on the web: the declared ones, and its own."""
        links = self.document.select("link[rel~=canonical i]")[:1]
        found = [*(link.get("href") for link in links), self.metas.get("og:url")]
        if (own := self.document.base_url or "").startswith(("http://", "https://")):
            found.append(own)
        return list(filter(None, found))
