"""Parsing what a user typed into conditions to search for, and ranking the matches."""

import re
from itertools import groupby, pairwise

from streamx import StreamxError
from streamx.search import words
from streamx.search.search_terms import (
    Condition,
    Interpretation,
    any_of,
    needle,
    padded,
    whole_line,
    with_parts,
)

LONGEST_QUERY = 200

_BETWEEN_WORDS = re.compile(r"[\s,;()\u3001\uff0c\uff1b\uff08\uff09]")
# Endings that may stand for each other, as in `berries` and `berry`.
_NUMBER_ENDINGS = (("", "s"), ("", "es"), ("y", "ies"))
_SHORTEST_STEM = 3


class QueryError(StreamxError):
    """The search is not valid: it has no words, a limit below 1, or an unknown table.

    >>> streamx.search.find("site.sqlite", "?!")
    Traceback (most recent call last):
    streamx.search.query.QueryError: There is no word to search for. ...
    """


class QueryLimitError(QueryError):
    """The search is too long, or would take too much work.

    >>> streamx.search.find("site.sqlite", "tea " * 100)
    Traceback (most recent call last):
    streamx.search.query.QueryLimitError: The search has 400 characters, ...
    """


class SearchQuery:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_QUERY:
            raise QueryLimitError(
                f"The search has {len(text):,} characters, and the limit is {LONGEST_QUERY}. "
                "Give fewer words."
            )
        typed = [words.folded(part).split() for part in _BETWEEN_WORDS.split(text)]
        self._line = " ".join(word for part in typed for word in part)
        if not self._line:
            raise QueryError("There is no word to search for. Give at least one letter or digit.")
        self._words = list(dict.fromkeys(piece for part in typed for piece in _pieces(part)))
        self._needles = list(map(needle, self._words))
        self._parts = dict.fromkeys(part for word in self._words for part in with_parts(word))
        self.strictly = Interpretation(self._every_word(""))
        # The loose form also accepts plurals, and Chinese words typed without spaces between them.
        # Every strict match is a loose match too.
        choices = dict.fromkeys(choice for word in self._words for choice in _loose_choices(word))
        self.loosely = Interpretation(list(map(any_of, choices)))

    def in_best_places(self) -> list[Interpretation]:
        """Return narrower searches for the matches that rank first: in a title or a whole field."""
        in_title = self._every_word(words.IN_TITLE)
        return [
            Interpretation(
                [whole_line(self._line, words.WHOLE_TITLE), *in_title], is_of_title=True
            ),
            Interpretation([whole_line(self._line, words.WHOLE_FIELD), *self.strictly.conditions]),
            Interpretation(in_title, is_of_title=True),
        ]

    def rank(self, text: str) -> tuple[float, ...]:
        """Return the sort key of a matching text. The best match sorts first."""
        title = text.partition("\n")[0]
        spaced_title, spaced = padded(title), padded(text)
        in_title = sum(word in spaced_title for word in self._needles)
        return (
            title != self._line,
            padded(self._line) not in spaced,
            -in_title,
            len(title) if in_title else 0,
            self._line not in text,
            -sum(map(spaced.count, self._needles)) / (len(text) + 100),
        )

    def _every_word(self, mark: str) -> list[Condition]:
        return [any_of([part], mark) for part in self._parts]


def _pieces(typed_as_one: list[str]) -> list[str]:
    """Group words into phrases: `A-102` is one, and each run of Chinese is its own."""
    pieces = []
    for is_unspaced, group in groupby(typed_as_one, words.is_unspaced):
        parts = list(group)
        pieces += parts if is_unspaced else [" ".join(parts)]
    return pieces


def _loose_choices(word: str) -> list[tuple[str, ...]]:
    """Return groups of alternatives. A loose match must contain one from each group."""
    if not words.is_unspaced(word):
        if word.isascii() and word.isalpha():
            return [_singular_and_plural(word)]
    elif len(word) >= 4:
        # However a run is cut into words of two or more, each character keeps a neighbour.
        pairs = words.pairs(word)
        return [(pairs[0],), *pairwise(pairs[1:-1]), (pairs[-1],)]
    return [(part,) for part in with_parts(word)]


def _singular_and_plural(word: str) -> tuple[str, ...]:
    forms = [word]
    for endings in _NUMBER_ENDINGS:
        for old, new in (endings, endings[::-1]):
            if word.endswith(old) and len(stem := word.removesuffix(old)) >= _SHORTEST_STEM:
                forms.append(stem + new)
    return tuple(forms)
