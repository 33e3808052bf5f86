"""A field's selector in native rules and record classes: CSS, then what to read from a match."""

from itertools import pairwise
from typing import NamedTuple

from streamx.core.base.errors import SelectorError
from streamx.core.selectors import ops
from streamx.core.selectors.compiler import attribute_name, compile_selector, refuse_xpath
from streamx.rules.model.place import unknown
from streamx.rules.model.steps import Complex, Filter, Find
from streamx.rules.notations import syntax
from streamx.rules.notations.syntax import Compound, Piece
from streamx.rules.streaming.plan import written

_ENDINGS = ("text", "attr", "html", "outer-html", "exists")


class Ending(NamedTuple):
    name: str = ""
    attribute: str = ""
    is_deep: bool = False  # After a space, as in Scrapy's `p ::text`.


class FieldSelector(NamedTuple):
    alternatives: list[Complex]
    ending: Ending

    @property
    def css(self) -> str:
        return ", ".join(map(written, self.alternatives))

    def is_own_attribute(self) -> bool:
        """Whether it is `::attr(name)`, with no other condition."""
        css = self.css
        is_one_test = css.startswith(":scope[") and css.count("[") == 1 and css.endswith("]")
        return self.ending.name == "attr" and is_one_test

    def find(self) -> Find:
        css = ", ".join(written(_within_reach(selector)) for selector in self.alternatives)
        is_context = any(_names_scope(selector[-1][1]) for selector in self.alternatives)
        return Find(css, self.alternatives, is_context)


def read_query(selector: str) -> FieldSelector:
    try:
        return _read_css(selector)
    except (SelectorError, ValueError):
        refuse_xpath(selector)
        raise


def _read_css(selector: str) -> FieldSelector:
    alternatives = []
    endings = set()
    for compounds in syntax.split(selector):
        ending = _take_ending(compounds)
        endings.add(ending)
        parts = [(how, syntax.joined(pieces)) for how, pieces in compounds]
        if not parts or parts[0][0] != " ":
            parts.insert(0, (" ", ":scope"))
        _refuse_leaving_scope(parts)
        compile_selector(written(parts))
        alternatives.append(parts)
        if ending.attribute and ending.is_deep:
            alternatives.append([*parts, (" ", "*")])
    if len(endings) > 1:
        raise ValueError(
            f"the selectors in {selector!r} read different things. End each with the same "
            "::text, ::attr() or ::html, or list them under first_of."
        )
    ending = endings.pop()
    if ending.attribute:
        from tinycss2.serializer import serialize_identifier  # type: ignore[import-untyped]

        for parts in alternatives:
            parts[-1] = (parts[-1][0], f"{parts[-1][1]}[{serialize_identifier(ending.attribute)}]")
    return FieldSelector(alternatives, ending)


def read_elements(selector: str) -> FieldSelector:
    query = read_query(selector)
    if query.ending.name:
        raise ValueError(f"this selects elements, so it cannot end in ::{query.ending.name}.")
    return query


def run_end(start: FieldSelector, until: str | None) -> Filter | None:
    """A run also ends where the next one starts."""
    if until is None:
        return None
    if any(_names_scope(selector[-1][1]) for selector in start.alternatives):
        raise ValueError("a run cannot start at :scope. Give it the selector of its first element.")
    return Filter(", ".join(dict.fromkeys([start.css, read_elements(until).css])))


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


def _names_scope(compound: str) -> bool:
    if ":scope" not in compound.lower():
        return False
    test = compile_selector(compound)
    return any(part.op == ops.SCOPE for part in (test, *test.parts))


def _reads_siblings(compound: str) -> bool:
    return compile_selector(compound).reads & (ops.READS_EARLIER | ops.READS_LATER) != 0


def _refuse_leaving_scope(selector: Complex) -> None:
    for (before, compound), (after, _) in pairwise([*selector, (" ", "")]):
        if _names_scope(compound) and (
            before in "+~" or after in "+~" or _reads_siblings(compound)
        ):
            raise ValueError(
                f"{written(selector)!r} looks at the siblings of the record, which are not part "
                "of it. For a record made of siblings use `until`; a test of its position "
                "belongs in `each`."
            )


def _within_reach(selector: Complex) -> Complex:
    """Confine the steps that need siblings or content to where a record has them."""
    confined = []
    for how, compound in selector[:-1]:
        if how in "+~" or _reads_siblings(compound):
            compound += ":is(:scope *)"
        elif compile_selector(compound).reads & ops.READS_INSIDE:
            compound += ":is(:scope, :scope *)"
        confined.append((how, compound))
    return [*confined, selector[-1]]
