"""The conditions that a record must meet, as FTS5 expressions and as substrings of its text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from streamx.search import words


class Condition(NamedTuple):
    """A record matches the FTS5 `expression` if its `padded` text has one of the `needles`."""

    expression: str
    needles: tuple[str, ...]
    terms: tuple[str, ...]  # One needle for each posting list that the expression reads.

    @property
    def is_phrase(self) -> bool:
        return len(self.terms) > len(self.needles)

    def is_in(self, padded_text: str) -> bool:
        return any(map(padded_text.__contains__, self.needles))


@dataclass(frozen=True)
class Interpretation:
    """One way to read a search. A match meets every condition, and the first is never a phrase."""

    conditions: list[Condition]
    is_of_title: bool = False

    def view(self, text: str) -> str:
        return padded(text.partition("\n")[0] if self.is_of_title else text)

    def accepts(self, view: str) -> bool:
        return all(condition.is_in(view) for condition in self.conditions)


def padded(text: str) -> str:
    """Put a space on both sides of each word, and a line break on both sides of each line."""
    return "\n " + text.replace("\n", " \n ") + " \n"


def needle(piece: str) -> str:
    return piece if words.is_unspaced(piece) else f" {piece} "


def any_of(pieces: Iterable[str], mark: str = "") -> Condition:
    """Return the condition that one of `pieces` occurs.

    Each piece is quoted, and folding has removed its own quotes, so it cannot be an FTS5 operator.
    """
    terms = {piece: _terms(piece) for piece in pieces}
    phrases = (f'"{words.with_mark(" ".join(each), mark)}"' for each in terms.values())
    return Condition(
        f"({' OR '.join(phrases)})",
        tuple(map(needle, terms)),
        tuple(needle(term) for each in terms.values() for term in each),
    )


def whole_line(line: str, mark: str) -> Condition:
    return Condition(f'"{words.whole(line, mark)}"', (padded(line),), (padded(line),))


def with_parts(piece: str) -> list[str]:
    """Return cheaper parts to look up (single terms, then short prefixes), and then `piece`."""
    terms = _terms(piece)
    if words.is_unspaced(piece):
        starts = [piece[: count + 1] for count in (2, 3, 4)]
    else:
        starts = [" ".join(terms[:count]) for count in (2, 3, 4)]
    return [*terms, *starts, piece]


def _terms(piece: str) -> list[str]:
    return (words.pairs(piece) or [piece]) if words.is_unspaced(piece) else piece.split()
