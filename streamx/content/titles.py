"""A page's title, without the name of its site."""

import re
from collections.abc import Container, Iterator
from itertools import chain
from typing import NamedTuple

from streamx import Document, Element
from streamx.content.markup import size_of
from streamx.content.sharing import anywhere

# Chinese sites put no space around a separator.
_SEPARATOR = re.compile(
    r"( (?:[-\u2013\u2014·•»«/]|::|--|>>?) | ?[|\uff5c] ?"
    r"|(?<=[\u3000-\u9fff\uff00-\uffef])[-_]{1,2}|[-_]{1,2}(?=[\u3000-\u9fff]))"
)
_NOT_LETTERS = re.compile(r"[\W_]+")
_MOST_HEADINGS = 60
_LONGEST_HEADING = 400
_LONGEST_NAME = 25  # A longer `h1` is a headline even if the title says something else.


class Title(NamedTuple):
    text: str
    headline: Element | None  # The heading that shows it.


class Titles:
    """What a page declares as its title, and its upper headings."""

    def __init__(self, document: Document) -> None:
        title, head = document.select_one("title"), document.select_one("head")
        metas = [] if head is None else head.select("meta[property]")
        said = {meta["property"]: meta.get("content", "") for meta in reversed(metas)}
        self.of_tab = "" if title is None else title.text.strip()
        declared = [said.get("og:title", ""), self.of_tab]
        self._site_name = said.get("og:site_name", "").strip()
        self._declared = [
            _SEPARATOR.split(" ".join(words)) for words in map(str.split, declared) if words
        ]
        self._document = document
        self._first_level = list(self._headings("h1"))
        self.alone = self.choose(())

    def parts(self) -> set[str]:
        return {part for pieces in self._declared for part in pieces[::2]}

    def headings(self) -> set[str]:
        return {title.text for title in self._first_level}

    def declared(self, shared: Container[str]) -> list[str]:
        return [part for pieces in self._declared if (part := self._own_part(pieces, shared))]

    def choose(self, shared: Container[str]) -> Title:
        """`shared` has the names of the site and its sections."""
        own = self.declared(shared)
        for title in chain(self._first_level, self._headings("h2, h3")):
            if _is_among(title.text, own) and self._is_own(title.text, shared):
                return title
        leading = {pieces[0] for pieces in self._declared}
        for title in self._first_level:
            is_likely = not own or title.text in leading or size_of(title.text) > _LONGEST_NAME
            if is_likely and self._is_own(title.text, shared):
                return title
        if shared and not own:  # As each issue of a column has the same title.
            return self.alone
        if own or self._declared:
            return Title(own[0] if own else "".join(self._declared[0]), None)
        return self._first_level[0] if self._first_level else Title("", None)

    def _headings(self, selector: str) -> Iterator[Title]:
        for heading in self._document.select(selector)[:_MOST_HEADINGS]:
            if 0 < len(text := _line_of(heading)) < _LONGEST_HEADING:
                yield Title(text, heading)

    def _is_own(self, part: str, shared: Container[str]) -> bool:
        return part not in shared and part != self._site_name

    def _own_part(self, pieces: list[str], shared: Container[str]) -> str:
        """`pieces` are a title's parts, with the separators between them."""
        places = range(0, len(pieces), 2)
        own = [place for place in places if self._is_own(pieces[place], shared)]
        if len(own) == len(places):  # Nothing tells the site's name, so it is the shorter end.
            own = own[: own.index(max(own, key=lambda place: len(pieces[place]))) + 1]
        return "".join(pieces[own[0] : own[-1] + 1]) if own else ""


def names_of_site(pages: list[Titles]) -> frozenset[str]:
    """Return what the titles and upper headings share. A teaser for one of the pages is no name."""
    parts = anywhere([page.parts() for page in pages])
    headlines = [title for page in pages for title in page.declared(parts)]
    headings = anywhere([page.headings() for page in pages])
    return parts | {heading for heading in headings if not _is_among(heading, headlines)}


def _line_of(heading: Element) -> str:
    text = heading.text
    if len(heading.children) > 1 and heading.select_one("br") is not None:
        text = heading.get_text(" ")
    return " ".join(text.split()).rstrip("¶")


def _is_among(heading: str, titles: list[str]) -> bool:
    return heading in titles or any(_are_alike(heading, title) for title in titles)


def _are_alike(one: str, other: str) -> bool:
    part, whole = sorted([_NOT_LETTERS.sub("", text).lower() for text in (one, other)], key=len)
    return 2 * len(part) > len(whole) and part in whole
