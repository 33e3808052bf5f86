"""Cutting a selector at its commas and combinators, by CSS tokens."""

from typing import Any, NamedTuple, TypeAlias

from streamx.core.base.errors import SelectorError

# A complex selector: each compound, after the combinator in front of it.
Complex: TypeAlias = list[tuple[str, str]]

_ONE_LINE = str.maketrans("\r\n\f", "   ")


class Piece(NamedTuple):
    """A top-level token, as it was written."""

    token: Any
    text: str

    @property
    def name(self) -> str:
        """The lower-case name of an identifier or a function."""
        return getattr(self.token, "lower_name", "") or getattr(self.token, "lower_value", "")

    @property
    def inside(self) -> str:
        """What a function or a pair of brackets holds."""
        return self.text[self.text.index("[" if self.token.type == "[] block" else "(") + 1 : -1]


class Compound(NamedTuple):
    combinator: str
    pieces: list[Piece]


def pieces_of(selector: str) -> list[Piece]:
    import tinycss2  # type: ignore[import-untyped]

    text = selector.translate(_ONE_LINE)
    tokens = tinycss2.parse_component_value_list(text + ";")
    if tokens.pop() != ";":
        raise SelectorError(selector, len(selector), "a bracket, quote or comment is not closed")
    starts = [*(token.source_column - 1 for token in tokens), len(text)]
    pieces = [Piece(token, text[starts[at] : starts[at + 1]]) for at, token in enumerate(tokens)]
    return [piece for piece in pieces if piece.token.type != "comment"]


def split(selector: str) -> list[list[Compound]]:
    """Return the complex selectors of a list. Each may start with a combinator."""
    alternatives: list[list[Compound]] = [[]]
    combinator = " "  # Empty inside a compound.
    position = 0
    for piece in [*pieces_of(selector), Piece(",", ",")]:
        if piece.text == ",":
            if not alternatives[-1] or combinator.strip():
                raise SelectorError(selector, position, "expected a selector")
            alternatives.append([])
            combinator = " "
        elif piece.text in (">", "+", "~"):
            if combinator.strip():
                raise SelectorError(selector, position, "expected a selector")
            combinator = piece.text
        elif piece.token.type == "whitespace":
            combinator = combinator or " "
        elif combinator:
            alternatives[-1].append(Compound(combinator, [piece]))
            combinator = ""
        else:
            alternatives[-1][-1].pieces.append(piece)
        position += len(piece.text)
    return alternatives[:-1]


def joined(pieces: list[Piece]) -> str:
    return "".join(piece.text for piece in pieces)


def written(selector: Complex) -> str:
    return "".join(f"{' ' if how == ' ' else f' {how} '}{what}" for how, what in selector).strip()
