"""Selectors that end in what to read from a match, as `a::attr(href)` does."""

import re
from collections.abc import Callable
from typing import NamedTuple

from streamx.core.base.errors import SelectorError
from streamx.core.base.suggestions import unknown
from streamx.core.selectors import ops, syntax
from streamx.core.selectors.compiler import attribute_name, compile_selector, refuse_xpath
from streamx.core.selectors.syntax import Complex, Compound, Piece, written

_ENDINGS = ("text", "attr", "html", "outer-html", "exists")
# As in `a::attr(href)`. This skips the CSS parser, which is slow to import.
_PLAIN = r'([a-z][a-z0-9]*)(?:::attr\(("?)([a-z][a-z-]*)\2\))?'


class Ending(NamedTuple):
    name: str = ""
    attribute: str = ""
    is_deep: bool = False  # After a space, as in Scrapy's `p ::text`.


def split_ending(
    selector: str, check: Callable[[Complex], None] | None = None
) -> tuple[list[Complex], Ending]:
    """As `without_ending`, but with `::attr()` only the elements that have the attribute match."""
    alternatives, ending = without_ending(selector, check)
    if ending.attribute:
        from tinycss2.serializer import serialize_identifier  # type: ignore[import-untyped]

        for parts in alternatives:
            parts[-1] = (parts[-1][0], f"{parts[-1][1]}[{serialize_identifier(ending.attribute)}]")
    return alternatives, ending


def without_ending(
    selector: str, check: Callable[[Complex], None] | None = None
) -> tuple[list[Complex], Ending]:
    """Return the selectors of the elements, and what to read from them. `check` gets each selector.

    A bad ending raises `ValueError`.
    """
    if check is None and (plain := re.fullmatch(_PLAIN, selector)):
        return [[(" ", plain[1])]], Ending("attr", plain[3]) if plain[3] else Ending()
    try:
        return _split(selector, check)
    except (SelectorError, ValueError):
        refuse_xpath(selector)
        raise


def _split(selector: str, check: Callable[[Complex], None] | None) -> tuple[list[Complex], Ending]:
    alternatives = []
    endings = set()
    for compounds in syntax.split(selector):
        ending = _take_ending(compounds)
        endings.add(ending)
        parts = [(how, syntax.joined(pieces)) for how, pieces in compounds]
        if not parts or parts[0][0] != " ":
            parts.insert(0, (" ", ":scope"))
        if check is not None:
            check(parts)
        compile_selector(written(parts))
        alternatives.append(parts)
        if ending.attribute and ending.is_deep:
            alternatives.append([*parts, (" ", "*")])
    if len(endings) > 1:
        raise ValueError(
            f"the selectors in {selector!r} read different things. End each with the same "
            "::text, ::attr() or ::html, or list them under first_of."
        )
    return alternatives, endings.pop()


def _take_ending(compounds: list[Compound]) -> Ending:
    how, pieces = compounds[-1]
    if [piece.text for piece in pieces[-3:-1]] != [":", ":"]:
        return Ending()
    last = pieces[-1]
    del pieces[-3:]
    is_deep = not pieces and how == " " and len(compounds) > 1
    if not pieces and how == " ":
        compounds.pop()
    elif not pieces:
        pieces += syntax.pieces_of("*")
    if last.name not in _ENDINGS:
        raise ValueError(unknown("ending", f"::{last.name}", (f"::{name}" for name in _ENDINGS)))
    if last.name == "attr":
        return Ending(last.name, _attribute_name(last), is_deep)
    if last.token.type != "ident":
        raise ValueError(f"::{last.name} takes no brackets.")
    return Ending(last.name, "", is_deep and last.name == "text")


def _attribute_name(piece: Piece) -> str:
    text = piece.inside.strip().strip("\"'") if piece.token.type == "function" else ""
    name = attribute_name(text.replace("\\", ""))
    if name is None:
        raise ValueError(
            "::attr needs the name of one attribute, as in a::attr(href). For several, give each "
            "a field of its own."
        )
    return name


def names_scope(compound: str) -> bool:
    if ":scope" not in compound.lower():
        return False
    test = compile_selector(compound)
    return any(part.op == ops.SCOPE for part in (test, *test.parts))


def may_match_scope(alternatives: list[Complex]) -> bool:
    return any(names_scope(selector[-1][1]) for selector in alternatives)


def as_css(alternatives: list[Complex]) -> str:
    return ", ".join(map(written, alternatives))


def with_attribute(selector: str, name: str) -> str:
    """End each selector of a list in `::attr(name)`."""
    return ", ".join(f'{written(parts)}::attr("{name}")' for parts in without_ending(selector)[0])
