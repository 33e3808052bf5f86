"""What someone typed, as expressions for the index, and as an order among its answers.

Folding leaves no quote in a word, and each is quoted, so none is ever an operator.
"""

import re
from itertools import groupby, pairwise

from streamx.base.errors import StreamxError
from streamx.search import words

LONGEST_QUERY = 200

_BETWEEN_WORDS = re.compile(r"[\s,;()\u3001\uff0c\uff1b\uff08\uff09]")
# Endings that may stand for each other, as in `berries` and `berry`.
_NUMBER_ENDINGS = (("", "s"), ("", "es"), ("y", "ies"))
_SHORTEST_STEM = 3


class QueryError(StreamxError):
    """What was asked for cannot be searched."""


class Query:
    def __init__(self, text: str) -> None:
        if len(text) > LONGEST_QUERY:
            raise QueryError(
                f"The search has {len(text):,} characters, and the limit is {LONGEST_QUERY}. "
                "Give fewer words."
            )
        typed = [words.folded(part).split() for part in _BETWEEN_WORDS.split(text)]
        self._line = " ".join(word for part in typed for word in part)
        if not self._line:
            raise QueryError("There is no word to search for. Give at least one letter or digit.")
        self._words = list(dict.fromkeys(piece for part in typed for piece in _pieces(part)))
        self._needles = [word if _is_unspaced(word) else f" {word} " for word in self._words]

    def anywhere(self) -> str:
        return self._every_word("")

    def in_best_places(self) -> list[str]:
        """Return expressions for the matches that rank first."""
        wholes = (words.whole(self._line, mark) for mark in (words.WHOLE_TITLE, words.WHOLE_FIELD))
        places = [f'"{whole}" AND {self.anywhere()}' for whole in wholes]
        return [*places, self._every_word(words.IN_TITLE)]

    def loosely(self) -> str | None:
        """Return an expression that also takes plurals, and Chinese typed without spaces."""
        choices = [choice for word in self._words for choice in _loose_choices(word)]
        expression = " AND ".join(map(_any_of, choices))
        return None if expression == self.anywhere() else expression

    def rank(self, text: str) -> tuple[float, ...]:
        """The best of the texts that match has the lowest rank."""
        title = text.partition("\n")[0]
        spaced_title, spaced = f" {title} ", " " + text.replace("\n", " \n ") + " "
        in_title = sum(needle in spaced_title for needle in self._needles)
        return (
            title != self._line,
            f"\n {self._line} \n" not in spaced + "\n",
            -in_title,
            len(title) if in_title else 0,
            self._line not in text,
            -sum(map(spaced.count, self._needles)) / (len(text) + 100),
        )

    def _every_word(self, mark: str) -> str:
        return " AND ".join(f'"{words.with_mark(_phrase(word), mark)}"' for word in self._words)


def _is_unspaced(word: str) -> bool:
    return words.UNSPACED.match(word) is not None


def _pieces(typed_as_one: list[str]) -> list[str]:
    """The parts of `A-102` must follow each other. Each run of Chinese stands alone."""
    pieces = []
    for is_unspaced, group in groupby(typed_as_one, _is_unspaced):
        parts = list(group)
        pieces += parts if is_unspaced else [" ".join(parts)]
    return pieces


def _phrase(word: str) -> str:
    return " ".join(words.pairs(word) or word) if _is_unspaced(word) else word


def _loose_choices(word: str) -> list[list[str]]:
    """Return lists of phrases. One from each list must occur."""
    if not _is_unspaced(word):
        return [_singular_and_plural(word)]
    if len(word) < 4:
        return [[_phrase(word)]]
    # However a run is cut into words of two or more, each character keeps one of its neighbours.
    pairs = words.pairs(word)
    return [pairs[:1], *map(list, pairwise(pairs[1:-1])), pairs[-1:]]


def _singular_and_plural(word: str) -> list[str]:
    forms = [word]
    for endings in _NUMBER_ENDINGS if word.isascii() and word.isalpha() else ():
        for old, new in (endings, endings[::-1]):
            if word.endswith(old) and len(stem := word.removesuffix(old)) >= _SHORTEST_STEM:
                forms.append(stem + new)
    return forms


def _any_of(phrases: list[str]) -> str:
    expression = " OR ".join(f'"{phrase}"' for phrase in phrases)
    return f"({expression})" if len(phrases) > 1 else expression
