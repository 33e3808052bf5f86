"""Writing the selectors that find the records: a rule's `each` and `until`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice

from streamx.learn.boxes import Box
from streamx.learn.selector_candidates import Rank, identifier, quoted
from streamx.learn.steps import (
    MOST_TRIES,
    inner_steps,
    plain_step,
    position_tests,
    shared_candidates,
    stable_candidates,
)

_LANDMARKS = ("main", "article", "table", "ol", "ul", "dl", "section", "body")


def record_selector(starts: Sequence[Box], roots: list[Box]) -> str:
    """Return a selector that matches all of `starts`, and as little else as possible."""
    pages = sorted({box.page for box in starts})
    box_of = {box.element: box for page in pages for box in roots[page].walk()}
    wanted = set(starts)
    parents = {box.parent for box in starts}
    looks = {
        (box.candidates, box.shape, _is_aside(box)) for box in starts if stable_candidates([box])
    }

    def is_alike(box: Box) -> bool:
        """Whether it is an identical card elsewhere on the page, which is a record too."""
        return box.parent not in parents and (box.candidates, box.shape, _is_aside(box)) in looks

    def others(css: str) -> list[Box] | None:
        found = [
            box_of[e] for page in pages for e in roots[page].element.select(css) if e in box_of
        ]
        if not wanted <= set(found):
            return None
        return [box for box in found if box not in wanted and not is_alike(box)]

    tried = []
    for css in islice(_record_paths(starts), MOST_TRIES):
        if (extra := others(css)) is None:
            continue
        if all(box.parent in parents for box in extra):  # No longer path would help.
            tried = [(css, extra)]
            break
        tried.append((css, extra))
    css, extra = min(tried, key=lambda pair: len(pair[1]))
    for _ in range(4):
        tests = islice(_record_tests(starts, extra), MOST_TRIES) if extra else ()
        narrower = [
            (css + test, rest) for test in tests if (rest := others(css + test)) is not None
        ]
        best = min(narrower, key=lambda pair: len(pair[1]), default=(css, extra))
        if len(best[1]) == len(extra):
            break
        css, extra = best
    return css


def _is_aside(box: Box) -> bool:
    return any(each.is_navigation or each.is_advert for each in box.ancestors())


def end_selector(ends: Sequence[Box], runs: Sequence[Sequence[Box | str]]) -> str:
    """Return a selector for those `ends` that can be told from the elements within `runs`."""
    inside = [part for run in runs for part in run[1:] if isinstance(part, Box)]
    found: list[str] = []
    for end in ends[:20]:
        if not any(map(end.element.matches, found)):
            step = plain_step([end])
            tests = [
                "",
                *(f":has({inner})" for inner in list(inner_steps(end))[:8]),
                ":last-child",
            ]
            choices = (step + test for test in tests if end.element.matches(step + test))
            safe = (css for css in choices if not any(box.element.matches(css) for box in inside))
            found += islice(safe, 1)
    return ", ".join(found)


def _record_paths(starts: Sequence[Box]) -> Iterator[str]:
    levels = [list(starts)]
    while parents := list(
        dict.fromkeys(box.parent for box in levels[-1] if box.parent and box.parent.parent)
    ):
        levels.append(parents)
    tag = identifier(starts[0].tag)
    yield from (tag + candidate.css for candidate in stable_candidates(starts)[:3])
    steps = [plain_step(level) for level in levels]
    for at, level in enumerate(levels[:2]):
        if steps[at] == "div":  # A bare `div` would match too much.
            looks = (
                candidate.css
                for candidate in shared_candidates(level)
                if candidate.rank == Rank.LAYOUT
            )
            steps[at] += next(
                looks, "[itemscope]" * all("itemscope" in b.attributes for b in level)
            )
    for at, level in enumerate(levels[1:], 1):
        for candidate in stable_candidates(level)[:2]:
            anchor = (
                candidate.css
                if candidate.css[0] == "#"
                else identifier(level[0].tag) + candidate.css
            )
            if at == 2 and levels[1][0].tag == "tbody":
                yield f"{anchor} > tbody > tr"
            elif at > 3 or (at == 3 and steps[1] != "div"):
                yield f"{anchor} {steps[1]} > {steps[0]}"
            yield " > ".join([anchor, *reversed(steps[:at])])
    for at, level in enumerate(levels[1:], 1):
        if level[0].tag in _LANDMARKS:
            yield " > ".join(reversed(steps[: at + 1]))
    for at, level in enumerate(levels[:4]):
        for candidate in shared_candidates(level)[:3]:
            yield " > ".join([identifier(level[0].tag) + candidate.css, *reversed(steps[:at])])
    yield " > ".join(reversed(steps))
    for at, level in enumerate(levels[1:6], 1):
        for place in position_tests(level):
            yield " > ".join(
                [*reversed(steps[at + 1 : at + 2]), steps[at] + place, *steps[:at][::-1]]
            )


def _record_tests(starts: Sequence[Box], extra: list[Box]) -> Iterator[str]:
    """Yield tests that may separate the records from advertisements and headings among them."""
    own = {candidate for box in starts for candidate in box.candidates}
    foreign = Counter(
        candidate
        for box in extra
        for candidate in box.candidates
        if candidate not in own and candidate.css[0] != "#"
    )
    adverts = [
        candidate
        for box in extra
        if box.is_advert
        for candidate in box.candidates
        if candidate in foreign
    ]
    inside = [inner_steps(box) for box in starts[:50]]
    common = [step for step in inside[0] if all(step in steps for steps in inside)]
    yield from (f":has({step})" for step in common[:20])
    yield from (f":not({candidate.css})" for candidate in sorted({*adverts, *foreign})[:10])
    known = set(chain.from_iterable(inside))
    unknown = Counter(step for box in extra[:50] for step in inner_steps(box) if step not in known)
    yield from (f":not(:has({step}))" for step, _ in unknown.most_common(10))
    notices = dict.fromkeys(b for box in extra[:50] for b in box.walk() if b.has_advert_label)
    yield from dict.fromkeys(
        f":not(:has({plain_step([box])}:contains({quoted(box.own_text)})))" for box in notices
    )
    yield from (candidate.css for candidate in shared_candidates(starts))
    yield from (f"[{identifier(name)}]" for name in starts[0].attributes)
    yield f":has(> :nth-child({min(len(box.children) for box in starts) or 1}))"
    yield from (":not(:first-child)", ":not(:last-child)")
