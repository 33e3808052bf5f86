"""What a matching record must hold, in two forms: for the index, and for a look at its text."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from streamx.search import words


class Clue(NamedTuple):
    """A `padded` text that holds one of the needles fits the expression."""

    expression: str
    needles: tuple[str, ...]
    terms: tuple[str, ...]  # A needle for each list of the index that the expression reads.

    @property
    def is_phrase(self) -> bool:
        return len(self.terms) > len(self.needles)

    def is_in(self, padded_text: str) -> bool:
        return any(map(padded_text.__contains__, self.needles))


@dataclass(frozen=True)
class Interpretation:
    """One way to read a search. A match fits every clue, and the first clue is no phrase."""

    clues: list[Clue]
    is_of_title: bool = False

    def view(self, text: str) -> str:
        return padded(text.partition("\n")[0] if self.is_of_title else text)

    def accepts(self, view: str) -> bool:
        return all(clue.is_in(view) for clue in self.clues)


def padded(text: str) -> str:
    """Put a space on both sides of each word, and a line break on both sides of each line."""
    return "\n " + text.replace("\n", " \n ") + " \n"


def needle(piece: str) -> str:
    return piece if words.is_unspaced(piece) else f" {piece} "


def any_of(pieces: Iterable[str], mark: str = "") -> Clue:
    """Folding leaves no quote in a piece, and each is quoted, so none is ever an operator."""
    terms = {piece: _terms(piece) for piece in pieces}
    phrases = (f'"{words.with_mark(" ".join(each), mark)}"' for each in terms.values())
    return Clue(
        f"({' OR '.join(phrases)})",
        tuple(map(needle, terms)),
        tuple(needle(term) for each in terms.values() for term in each),
    )


def whole_line(line: str, mark: str) -> Clue:
    return Clue(f'"{words.whole(line, mark)}"', (padded(line),), (padded(line),))


def with_parts(piece: str) -> list[str]:
    """Return a piece after the parts that can stand in for it: its terms, and its first few."""
    terms = _terms(piece)
    if words.is_unspaced(piece):
        starts = [piece[: count + 1] for count in (2, 3, 4)]
    else:
        starts = [" ".join(terms[:count]) for count in (2, 3, 4)]
    return [*terms, *starts, piece]


def _terms(piece: str) -> list[str]:
    return (words.pairs(piece) or [piece]) if words.is_unspaced(piece) else piece.split()
