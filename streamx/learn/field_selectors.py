"""Writing a field's selector: the simplest and most stable one that picks just its elements."""

from collections.abc import Iterator
from functools import cache
from itertools import islice

from streamx.content.vocabulary import HEADINGS
from streamx.learn.alignment import Slot, link_start
from streamx.learn.boxes import Box
from streamx.learn.labels import label_before
from streamx.learn.selector_candidates import Rank, identifier, quoted
from streamx.learn.steps import (
    MOST_TRIES,
    inner_steps,
    plain_step,
    position_tests,
    stable_candidates,
)

_DISTINCTIVE_TAGS = {
    *HEADINGS,
    "time",
    "img",
    "address",
    "cite",
    "blockquote",
    "del",
    "ins",
    "title",
}
_ENDS = (slice(0, 1), slice(-1, None))


class FieldSelectors:
    """The selectors of the slots below one root."""

    def __init__(self, root: Slot) -> None:
        self._root = root
        self._step = cache(self._find_step)

    def of(self, slot: Slot) -> str | None:
        """Return the slot's selector, or None if no selector picks out just its elements."""
        if slot is self._root:
            return ":scope"
        paths = dict.fromkeys(self._paths(slot))
        return next((css for css in paths if _picks(self._root, css, slot)), None)

    def _paths(self, slot: Slot) -> Iterator[str]:
        lineage = list(slot.lineage())[:-1]
        own = self._step(slot) or plain_step(slot.boxes)
        if _is_distinctive(slot, own):
            yield own
        if slot.tag == "h1":
            yield "h1"
        for outer in lineage[1:]:
            if outer.tag != "body" and (step := self._step(outer)) and _is_distinctive(outer, step):
                yield f"{step} {own}"
        is_page = self._root.tag == "html"
        if not is_page and "-of-type" not in own:
            yield own
        if lineage[-1].tag == "head":
            yield f"head > {own}"
        steps = [self._step(each) or plain_step(each.boxes) for each in lineage]
        for count in range(2, len(steps) + 1):
            if not is_page or _is_distinctive(lineage[count - 1], steps[count - 1]):
                yield " > ".join(reversed(steps[:count]))
        yield " > ".join([":scope", *reversed(steps)])

    def _find_step(self, slot: Slot) -> str | None:
        assert slot.parent is not None
        steps = islice(_steps(slot, slot.parent), 2 * MOST_TRIES)
        return next((step for step in steps if _picks(slot.parent, f":scope > {step}", slot)), None)


def _is_distinctive(slot: Slot, step: str) -> bool:
    is_marked = any(
        candidate.css in step for candidate in slot.candidates if candidate.rank < Rank.LAYOUT
    )
    return (
        is_marked
        or ":contains(" in step
        or step in _DISTINCTIVE_TAGS
        or slot.tag in ("article", "main", "body")
        or slot.tag == "td"
    )


def _picks(scope: Slot, css: str, slot: Slot) -> bool:
    return all(
        [element for box in boxes for element in box.element.select(css)]
        == [box.element for box in slot.members.get(record, ())]
        for record, boxes in scope.members.items()
    )


def _steps(slot: Slot, parent: Slot) -> Iterator[str]:
    """Yield ways to tell a slot's elements from their siblings, best first."""
    tag = identifier(slot.tag)
    stable = [candidate.css for candidate in stable_candidates(slot.boxes)][:4]
    rivals = [other for other in parent.children if other is not slot and other.tag == slot.tag]
    bases = [*(tag + css if slot.tag in HEADINGS else css for css in stable), tag]
    yield from bases[:-1]
    yield from (tag + css for css in stable)
    if slot.label and (rivals or label_before(slot.boxes[0])):
        yield from _labelled_steps(slot, bases[0], rivals)
    if slot.tag in ("td", "th") and not slot.is_list and slot.boxes[0].parent:
        yield f"{tag}:nth-child({slot.boxes[0].parent.children.index(slot.boxes[0]) + 1})"
    yield tag
    yield from (
        tag + candidate.css for candidate in slot.candidates if candidate.rank == Rank.LAYOUT
    )
    excluded = list(dict.fromkeys(_own_candidate(rival, slot) for rival in rivals))
    if candidates := [css for css in excluded if css]:
        yield f"{bases[0]}:not({', '.join(candidates)})"
    if start := link_start(slot.boxes[0]):
        yield f"{tag}[href*={quoted(start)}]"
    places = list(position_tests(slot.boxes))
    if slot.boxes[0].has_main_heading:
        yield f"{bases[0]}:has(h1)"
    inner = list(inner_steps(slot.boxes[0]))[:8]
    yield from (f"{bases[0]}:has({step})" for step in inner if step[0] in ".[")
    yield from (bases[0] + place for place in places)
    yield from (f"{bases[0]}:has({step})" for step in inner)
    yield from (f"{tag}[{identifier(name)}]" for name in slot.boxes[0].attributes)
    if before := slot.boxes[0].previous:
        yield f"{plain_step([before])} + {bases[0]}"
    yield from (f"{plain_step(other.boxes)} ~ {bases[0]}" for other in parent.children[:8])
    yield from (f"{bases[0]}:has(~ {plain_step(other.boxes)})" for other in parent.children[:8])
    for rival in rivals[:4]:
        yield from (
            f"{bases[0]}:not(:has({step}))" for step in list(inner_steps(rival.boxes[0]))[:3]
        )
    yield from (f"{tag}:contains({quoted(text)})" for text in _shared_ends(slot))
    yield from (tag + candidate.css for candidate in slot.candidates)
    states = dict.fromkeys(box.candidates[0].css for box in slot.boxes if box.candidates)
    if 1 < len(states) < 8:
        yield f"{tag}:is({', '.join(states)})"
    if said := [f":contains({quoted(text)})" for r in rivals[:4] for text in _shared_ends(r)[:1]]:
        unsaid = f"{tag}:not({', '.join(said)})"
        yield from (unsaid + place for place in ("", ":not(:first-of-type)", ":not(:last-of-type)"))


def _own_candidate(slot: Slot, other: Slot) -> str:
    """Return a test that the elements of `slot` pass, and none of `other`."""
    taken = {candidate for box in other.boxes for candidate in box.candidates}
    candidates = (m.css for m in slot.candidates if m not in taken and m.rank < Rank.GENERATED)
    return next(candidates, _contains(slot.label) if slot.label and not other.label else "")


def _shared_ends(slot: Slot) -> list[str]:
    """Return any word or symbol that all of the slot's texts begin with or end with."""
    ends = [{part for box in slot.boxes for part in box.text.split()[end] or [""]} for end in _ENDS]
    ends += [{box.text[end] for box in slot.boxes} for end in _ENDS]
    shared = [texts.pop() for texts in ends if len(texts) == 1 and len(slot.boxes) > 1]
    return [
        t
        for t in shared
        if t.isprintable() and t and not (len(t) == 1 and t.isascii() and t.isalnum())
    ]


def _contains(label: str) -> str:
    return f":contains({quoted(label)})"


def _labelled_steps(slot: Slot, base: str, rivals: list[Slot]) -> Iterator[str]:
    longer = [_contains(rival.label) for rival in rivals if slot.label in rival.label]
    tests = [_contains(slot.label), "".join(map(_contains, slot.label.split()))]
    if longer:
        tests = [f"{test}:not({', '.join(longer)})" for test in tests]
    first = slot.boxes[0]
    for test in tests:
        if first.previous and label_before(first) == slot.label:
            yield f"{plain_step([first.previous])}{test} + {identifier(slot.tag)}"
            continue
        yield base + test
        if isinstance(label := first.parts[0], Box):
            yield f"{base}:has(> {plain_step([label])}{test})"
