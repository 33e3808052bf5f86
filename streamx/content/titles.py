"""A page's title, without the name of its site."""

import re
from collections.abc import Container, Iterator, Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from streamx import Element
from streamx.content.calendar_words import MONTH_NUMBERS, WEEKDAYS
from streamx.content.page_index import PageIndex, size_of
from streamx.content.sharing import anywhere
from streamx.core.base.patterns import lazy

_SPACED = r" (?:[-\u2013\u2014·•»«/|]|::|--|>>?) "
_SPACED_SEPARATOR = re.compile(f"({_SPACED})")
# Chinese sites, and some others, put no space around a separator. This search is far slower.
_ANY_SEPARATOR = lazy(
    rf"({_SPACED}| ?[|\uff5c] ?|(?<=[\u3000-\u9fff\uff00-\uffef])[-_]{{1,2}}"
    r"|[-_]{1,2}(?=[\u3000-\u9fff]))"
)
_WIDE_CHARACTER = lazy(r"[\u3000-\uffef]")
_DASHES = (" - ", " \u2013 ", " \u2014 ")
_NUMBER = re.compile(r"[$€£]?\d")
_NOT_LETTERS = re.compile(r"[\W_]+")
_MOST_PARTS = 20
_MOST_WORDS_IN_NAME = 4
_LONGEST_HEADING = 400
_LONGEST_NAME = 25  # A longer `h1` is a headline even if the title says something else.


class Title(NamedTuple):
    text: str
    headline: Element | None  # The heading that shows it.


class Titles:
    """What a page declares as its title, and its upper headings."""

    def __init__(self, index: PageIndex, metas: Mapping[str, str]) -> None:
        self.of_tab = index.title()
        declared = [metas.get("og:title", ""), self.of_tab]
        self._site_name = metas.get("og:site_name", "").strip()
        self._declared = [
            _pieces_of(" ".join(words)) for words in map(str.split, declared) if words
        ]
        self._index = index
        self._first_level = list(self._headings(1, 1))
        self.alone = self.choose(())

    def parts(self) -> set[str]:
        return {part for pieces in self._declared for part in pieces[::2]}

    def headings(self) -> set[str]:
        return {title.text for title in self._first_level}

    def declared(self, shared: Container[str]) -> list[str]:
        return [part for pieces in self._declared if (part := self._own_part(pieces, shared))]

    def choose(self, shared: Container[str]) -> Title:
        """Return the page's title. `shared` has the names of the site and its sections."""
        own = self.declared(shared)
        for title in chain(self._first_level, self._headings(2, 3)):
            if _is_among(title.text, own) and self._is_own(title.text, shared):
                return title
        leading = {pieces[0] for pieces in self._declared}
        for title in self._first_level:
            is_likely = not own or title.text in leading or size_of(title.text) > _LONGEST_NAME
            if is_likely and self._is_own(title.text, shared):
                return title
        if shared and not own:  # All issues of a column may have the same title.
            return self.alone
        if own or self._declared:
            return Title(own[0] if own else "".join(self._declared[0]), None)
        return self._first_level[0] if self._first_level else Title("", None)

    def _headings(self, first_level: int, last_level: int) -> Iterator[Title]:
        for heading in self._index.headings_of(first_level, last_level):
            if 0 < len(text := _line_of(heading)) < _LONGEST_HEADING:
                yield Title(text, heading)

    def _is_own(self, part: str, shared: Container[str]) -> bool:
        return part not in shared and part != self._site_name

    def _own_part(self, pieces: list[str], shared: Container[str]) -> str:
        """Return a title without the site's name. `pieces` alternates parts and separators."""
        places = range(0, len(pieces), 2)
        own = [place for place in places if self._is_own(pieces[place], shared)]
        if len(own) == len(places) > 1 and not self._is_whole(pieces):
            return "".join(pieces[: _end_of_headline(pieces) + 1])
        return "".join(pieces[own[0] : own[-1] + 1]) if own else ""

    def _is_whole(self, pieces: list[str]) -> bool:
        """Whether the tab's title is this one with more after it, which is then the site's name."""
        of_tab = self._declared[-1]
        return len(of_tab) > len(pieces) and of_tab[: len(pieces)] == pieces


def names_of_site(pages: list[Titles]) -> frozenset[str]:
    """Return the names that the pages' titles and `h1` headings share.

    A shared heading that is the headline of one of the pages is a teaser, and is left out.
    """
    parts = anywhere([page.parts() for page in pages])
    headlines = [title for page in pages for title in page.declared(parts)]
    headings = anywhere([page.headings() for page in pages])
    return parts | {heading for heading in headings if not _is_among(heading, headlines)}


def _pieces_of(title: str) -> list[str]:
    """Return the title's parts, with the separator between each two."""
    title = title.removesuffix(" -").removesuffix(" |")
    is_wide = not title.isascii() and _WIDE_CHARACTER.search(title)
    is_unspaced = is_wide or title.count("|") > title.count(" | ")
    pieces = (_ANY_SEPARATOR if is_unspaced else _SPACED_SEPARATOR).split(title, _MOST_PARTS)
    for at in range(len(pieces) - 2, 0, -2):
        if pieces[at] in _DASHES and _is_range(pieces[at - 1].split(), pieces[at + 1].split()):
            pieces[at - 1 : at + 2] = ["".join(pieces[at - 1 : at + 2])]
    return pieces


def _is_range(left: list[str], right: list[str]) -> bool:
    """Whether a dash between these words means "to": `1 May - 7 May`, `Mon - Fri`, `$5 - $10`."""
    if not (left and right):
        return False
    last, first = left[-1].lower().rstrip("."), right[0].lower().rstrip(".,:")
    if _NUMBER.match(first):
        return last in MONTH_NUMBERS or _NUMBER.match(last) is not None
    return any(last in words and first in words for words in (MONTH_NUMBERS, WEEKDAYS))


def _end_of_headline(pieces: list[str]) -> int:
    """Return the index of a title's last own part, where nothing says which names the site.

    The headline reaches at least to the longest part. It goes on over a dash if the next part has
    many words, or if a later separator of another kind sets the site's name apart.
    """
    end = max(range(0, len(pieces), 2), key=lambda place: len(pieces[place]))
    while end + 2 < len(pieces) and pieces[end + 1] in _DASHES:
        has_other_separator = any(each != pieces[end + 1] for each in pieces[end + 3 :: 2])
        if not has_other_separator and pieces[end + 2].count(" ") < _MOST_WORDS_IN_NAME:
            break
        end += 2
    return end


def _line_of(heading: Element) -> str:
    return heading.readable_text(collapse=True).rstrip("¶")


def _is_among(heading: str, titles: list[str]) -> bool:
    return heading in titles or any(_are_alike(heading, title) for title in titles)


def _are_alike(one: str, other: str) -> bool:
    """Whether the letters of one text are most of the other's."""
    if len(one) > len(other):
        one, other = other, one
    if 3 * len(one) < len(other):  # This spares most headings the costly test.
        return False
    part, whole = sorted((_letters_of(one), _letters_of(other)), key=len)
    return 2 * len(part) > len(whole) and part in whole


@lru_cache(maxsize=8)  # A title is compared with each heading in turn.
def _letters_of(text: str) -> str:
    return _NOT_LETTERS.sub("", text).lower()
