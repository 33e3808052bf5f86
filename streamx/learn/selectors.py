"""Writing selectors: of those that pick just the right elements, the plainest and steadiest."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice

from streamx.learn.alignment import Slot, link_start
from streamx.learn.boxes import HEADINGS, Box
from streamx.learn.labels import label_before
from streamx.learn.selector_candidates import Mark, Rank, identifier, quoted

_TELLING_TAGS = {*HEADINGS, "time", "img", "address", "cite", "blockquote", "del", "ins", "title"}
_LANDMARKS = ("main", "article", "table", "ol", "ul", "dl", "section", "body")
_MOST_TRIES = 60
_ENDS = (slice(0, 1), slice(-1, None))


def record_selector(starts: Sequence[Box], roots: list[Box]) -> str:
    """Return a selector of all of `starts`, and of as little else as can be."""
    pages = sorted({box.page for box in starts})
    box_of = {box.element: box for page in pages for box in roots[page].walk()}
    wanted = set(starts)
    parents = {box.parent for box in starts}
    looks = {(box.marks, box.shape, _is_aside(box)) for box in starts if _steady([box])}

    def is_alike(box: Box) -> bool:
        """The very same card in another part of the page is a record too."""
        return box.parent not in parents and (box.marks, box.shape, _is_aside(box)) in looks

    def others(css: str) -> list[Box] | None:
        found = [
            box_of[e] for page in pages for e in roots[page].element.select(css) if e in box_of
        ]
        if not wanted <= set(found):
            return None
        return [box for box in found if box not in wanted and not is_alike(box)]

    tried = []
    for css in islice(_record_paths(starts), _MOST_TRIES):
        if (extra := others(css)) is None:
            continue
        if all(box.parent in parents for box in extra):  # No longer path would help.
            tried = [(css, extra)]
            break
        tried.append((css, extra))
    css, extra = min(tried, key=lambda pair: len(pair[1]))
    for _ in range(4):
        tests = islice(_record_tests(starts, extra), _MOST_TRIES) if extra else ()
        narrower = [
            (css + test, rest) for test in tests if (rest := others(css + test)) is not None
        ]
        best = min(narrower, key=lambda pair: len(pair[1]), default=(css, extra))
        if len(best[1]) == len(extra):
            break
        css, extra = best
    return css


def _is_aside(box: Box) -> bool:
    return any(each.is_margin or each.is_advert for each in box.ancestors())


def end_selector(ends: Sequence[Box], runs: Sequence[Sequence[Box | str]]) -> str:
    """Return a selector of what follows runs and is no part of them, as far as there is one."""
    inside = [part for run in runs for part in run[1:] if isinstance(part, Box)]
    found: list[str] = []
    for end in ends[:20]:
        if not any(map(end.element.matches, found)):
            step = plain_step([end])
            tests = [
                "",
                *(f":has({inner})" for inner in list(_inner_steps(end))[:8]),
                ":last-child",
            ]
            choices = (step + test for test in tests if end.element.matches(step + test))
            safe = (css for css in choices if not any(box.element.matches(css) for box in inside))
            found += islice(safe, 1)
    return ", ".join(found)


def plain_step(boxes: Sequence[Box]) -> str:
    """Return their tag, with the best mark that they share."""
    return identifier(boxes[0].tag) + next((mark.css for mark in _steady(boxes)), "")


def _shared_marks(boxes: Iterable[Box]) -> list[Mark]:
    return sorted(set.intersection(*(set(box.marks) for box in boxes)))


def _steady(boxes: Iterable[Box]) -> list[Mark]:
    return [mark for mark in _shared_marks(boxes) if mark.rank < Rank.LAYOUT]


def _record_paths(starts: Sequence[Box]) -> Iterator[str]:
    levels = [list(starts)]
    while parents := list(
        dict.fromkeys(box.parent for box in levels[-1] if box.parent and box.parent.parent)
    ):
        levels.append(parents)
    tag = identifier(starts[0].tag)
    yield from (tag + mark.css for mark in _steady(starts)[:3])
    steps = [plain_step(level) for level in levels]
    for at, level in enumerate(levels[:2]):
        if steps[at] == "div":  # Alone it says nothing.
            looks = (mark.css for mark in _shared_marks(level) if mark.rank == Rank.LAYOUT)
            steps[at] += next(
                looks, "[itemscope]" * all("itemscope" in b.attributes for b in level)
            )
    for at, level in enumerate(levels[1:], 1):
        for mark in _steady(level)[:2]:
            anchor = mark.css if mark.css[0] == "#" else identifier(level[0].tag) + mark.css
            if at == 2 and levels[1][0].tag == "tbody":
                yield f"{anchor} > tbody > tr"
            elif at > 3 or (at == 3 and steps[1] != "div"):
                yield f"{anchor} {steps[1]} > {steps[0]}"
            yield " > ".join([anchor, *reversed(steps[:at])])
    for at, level in enumerate(levels[1:], 1):
        if level[0].tag in _LANDMARKS:
            yield " > ".join(reversed(steps[: at + 1]))
    for at, level in enumerate(levels[:4]):
        for mark in _shared_marks(level)[:3]:
            yield " > ".join([identifier(level[0].tag) + mark.css, *reversed(steps[:at])])
    yield " > ".join(reversed(steps))
    for at, level in enumerate(levels[1:6], 1):
        for place in _positions(level):
            yield " > ".join(
                [*reversed(steps[at + 1 : at + 2]), steps[at] + place, *steps[:at][::-1]]
            )


def _record_tests(starts: Sequence[Box], extra: list[Box]) -> Iterator[str]:
    """Yield what may tell records from the advertisements and headings among them."""
    own = {mark for box in starts for mark in box.marks}
    foreign = Counter(
        mark for box in extra for mark in box.marks if mark not in own and mark.css[0] != "#"
    )
    adverts = [mark for box in extra if box.is_advert for mark in box.marks if mark in foreign]
    inside = [_inner_steps(box) for box in starts[:50]]
    common = [step for step in inside[0] if all(step in steps for steps in inside)]
    yield from (f":has({step})" for step in common[:20])
    yield from (f":not({mark.css})" for mark in sorted({*adverts, *foreign})[:10])
    known = set(chain.from_iterable(inside))
    unknown = Counter(step for box in extra[:50] for step in _inner_steps(box) if step not in known)
    yield from (f":not(:has({step}))" for step, _ in unknown.most_common(10))
    notices = dict.fromkeys(b for box in extra[:50] for b in box.walk() if b.says_advert)
    yield from dict.fromkeys(
        f":not(:has({plain_step([box])}:contains({quoted(box.own_text)})))" for box in notices
    )
    yield from (mark.css for mark in _shared_marks(starts))
    yield from (f"[{identifier(name)}]" for name in starts[0].attributes)
    yield f":has(> :nth-child({min(len(box.children) for box in starts) or 1}))"
    yield from (":not(:first-child)", ":not(:last-child)")


def _inner_steps(box: Box) -> dict[str, None]:
    inner = list(islice(box.walk(), 1, 60))
    marks = (
        mark.css
        for each in inner
        for mark in each.marks
        if mark.rank < Rank.LAYOUT and mark.css[0] != "#"
    )
    tags = sorted((identifier(each.tag) for each in inner), key=lambda tag: tag not in HEADINGS)
    children = (f"> {identifier(child.tag)}" for child in box.children)
    return dict.fromkeys(chain(marks, tags, children))


def _positions(boxes: Sequence[Box]) -> Iterator[str]:
    """Yield the tests of position that all the boxes pass."""
    places = set()
    for box in boxes:
        siblings = [b for b in box.parent.children if b.tag == box.tag] if box.parent else [box]
        at = siblings.index(box)
        places.add((at + 1, len(siblings) - at))
    firsts, lasts = ({place[end] for place in places} for end in (0, 1))
    first, last = min(firsts), min(lasts)
    from_start = ":first-of-type" if first == 1 else f":nth-of-type({first})"
    from_end = ":last-of-type" if last == 1 else f":nth-last-of-type({last})"
    if len(firsts) == 1:
        yield from_start
    if len(lasts) == 1:
        yield from_end
    if len(firsts) == 1 and last > 1:
        yield from_start + (":not(:last-of-type)" if last == 2 else f":nth-last-of-type(n+{last})")
    if len(lasts) == 1 and first > 1:
        yield from_end + (":not(:first-of-type)" if first == 2 else f":nth-of-type(n+{first})")


class FieldSelectors:
    """The selectors of the slots below one root."""

    def __init__(self, root: Slot) -> None:
        self._root = root
        self._step = cache(self._find_step)

    def of(self, slot: Slot) -> str | None:
        """Return None if no selector tells its elements from the others."""
        if slot is self._root:
            return ":scope"
        paths = dict.fromkeys(self._paths(slot))
        return next((css for css in paths if _picks(self._root, css, slot)), None)

    def _paths(self, slot: Slot) -> Iterator[str]:
        lineage = list(slot.lineage())[:-1]
        own = self._step(slot) or plain_step(slot.boxes)
        if _is_telling(slot, own):
            yield own
        if slot.tag == "h1":
            yield "h1"
        for outer in lineage[1:]:
            if outer.tag != "body" and (step := self._step(outer)) and _is_telling(outer, step):
                yield f"{step} {own}"
        is_page = self._root.tag == "html"
        if not is_page and "-of-type" not in own:
            yield own
        if lineage[-1].tag == "head":
            yield f"head > {own}"
        steps = [self._step(each) or plain_step(each.boxes) for each in lineage]
        for count in range(2, len(steps) + 1):
            if not is_page or _is_telling(lineage[count - 1], steps[count - 1]):
                yield " > ".join(reversed(steps[:count]))
        yield " > ".join([":scope", *reversed(steps)])

    def _find_step(self, slot: Slot) -> str | None:
        assert slot.parent is not None
        steps = islice(_steps(slot, slot.parent), 2 * _MOST_TRIES)
        return next((step for step in steps if _picks(slot.parent, f":scope > {step}", slot)), None)


def _is_telling(slot: Slot, step: str) -> bool:
    is_marked = any(mark.css in step for mark in slot.marks if mark.rank < Rank.LAYOUT)
    return (
        is_marked
        or ":contains(" in step
        or step in _TELLING_TAGS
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
    steady = [mark.css for mark in _steady(slot.boxes)][:4]
    rivals = [other for other in parent.children if other is not slot and other.tag == slot.tag]
    bases = [*(tag + css if slot.tag in HEADINGS else css for css in steady), tag]
    yield from bases[:-1]
    yield from (tag + css for css in steady)
    if slot.label and (rivals or label_before(slot.boxes[0])):
        yield from _labelled_steps(slot, bases[0], rivals)
    if slot.tag in ("td", "th") and not slot.is_list and slot.boxes[0].parent:
        yield f"{tag}:nth-child({slot.boxes[0].parent.children.index(slot.boxes[0]) + 1})"
    yield tag
    yield from (tag + mark.css for mark in slot.marks if mark.rank == Rank.LAYOUT)
    excluded = list(dict.fromkeys(_own_mark(rival, slot) for rival in rivals))
    if marks := [css for css in excluded if css]:
        yield f"{bases[0]}:not({', '.join(marks)})"
    if start := link_start(slot.boxes[0]):
        yield f"{tag}[href*={quoted(start)}]"
    places = list(_positions(slot.boxes))
    if slot.boxes[0].has_main_heading:
        yield f"{bases[0]}:has(h1)"
    inner = list(_inner_steps(slot.boxes[0]))[:8]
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
            f"{bases[0]}:not(:has({step}))" for step in list(_inner_steps(rival.boxes[0]))[:3]
        )
    yield from (f"{tag}:contains({quoted(text)})" for text in _shared_ends(slot))
    yield from (tag + mark.css for mark in slot.marks)
    states = dict.fromkeys(box.marks[0].css for box in slot.boxes if box.marks)
    if 1 < len(states) < 8:
        yield f"{tag}:is({', '.join(states)})"
    if said := [f":contains({quoted(text)})" for r in rivals[:4] for text in _shared_ends(r)[:1]]:
        unsaid = f"{tag}:not({', '.join(said)})"
        yield from (unsaid + place for place in ("", ":not(:first-of-type)", ":not(:last-of-type)"))


def _own_mark(slot: Slot, other: Slot) -> str:
    """Return a test that the elements of `slot` pass, and none of `other`."""
    taken = {mark for box in other.boxes for mark in box.marks}
    marks = (m.css for m in slot.marks if m not in taken and m.rank < Rank.GENERATED)
    return next(marks, _contains(slot.label) if slot.label and not other.label else "")


def _shared_ends(slot: Slot) -> list[str]:
    """Return the word or sign that all its texts begin with, and that they end with."""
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
