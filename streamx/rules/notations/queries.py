"""A field's selector in native rules and record classes: CSS, then what to read from a match."""

from itertools import pairwise
from typing import NamedTuple

from streamx.core.selectors import ops
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.endings import (
    Ending,
    as_css,
    may_match_scope,
    names_scope,
    split_ending,
)
from streamx.core.selectors.syntax import Complex, written
from streamx.rules.model.steps import Filter, Find


class FieldSelector(NamedTuple):
    alternatives: list[Complex]
    ending: Ending

    @property
    def css(self) -> str:
        return as_css(self.alternatives)

    def is_own_attribute(self) -> bool:
        """Whether it is `::attr(name)`, with no other condition."""
        css = self.css
        is_one_test = css.startswith(":scope[") and css.count("[") == 1 and css.endswith("]")
        return self.ending.name == "attr" and is_one_test

    def find(self) -> Find:
        css = ", ".join(written(_within_reach(selector)) for selector in self.alternatives)
        return Find(css, self.alternatives, may_match_scope(self.alternatives))


def read_query(selector: str) -> FieldSelector:
    return FieldSelector(*split_ending(selector, _refuse_leaving_scope))


def read_elements(selector: str) -> FieldSelector:
    query = read_query(selector)
    if query.ending.name:
        raise ValueError(f"this selects elements, so it cannot end in ::{query.ending.name}.")
    return query


def run_end(start: FieldSelector, until: str | None) -> Filter | None:
    """A run also ends where the next one starts."""
    if until is None:
        return None
    if may_match_scope(start.alternatives):
        raise ValueError("a run cannot start at :scope. Give it the selector of its first element.")
    return Filter(", ".join(dict.fromkeys([start.css, read_elements(until).css])))


def _reads_siblings(compound: str) -> bool:
    return compile_selector(compound).reads & (ops.READS_EARLIER | ops.READS_LATER) != 0


def _refuse_leaving_scope(selector: Complex) -> None:
    for (before, compound), (after, _) in pairwise([*selector, (" ", "")]):
        if names_scope(compound) and (before in "+~" or after in "+~" or _reads_siblings(compound)):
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
