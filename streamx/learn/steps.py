"""The steps that selectors are built from. A step is a compound selector, such as `li.tea`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from streamx.content.vocabulary import HEADINGS
from streamx.learn.boxes import Box
from streamx.learn.selector_candidates import Candidate, Rank, identifier

MOST_TRIES = 60


def plain_step(boxes: Sequence[Box]) -> str:
    """Return the boxes' tag, with the best selector candidate that they share."""
    return identifier(boxes[0].tag) + next(
        (candidate.css for candidate in stable_candidates(boxes)), ""
    )


def shared_candidates(boxes: Iterable[Box]) -> list[Candidate]:
    return sorted(set.intersection(*(set(box.candidates) for box in boxes)))


def stable_candidates(boxes: Iterable[Box]) -> list[Candidate]:
    return [candidate for candidate in shared_candidates(boxes) if candidate.rank < Rank.LAYOUT]


def inner_steps(box: Box) -> dict[str, None]:
    inner = list(islice(box.walk(), 1, 60))
    candidates = (
        candidate.css
        for each in inner
        for candidate in each.candidates
        if candidate.rank < Rank.LAYOUT and candidate.css[0] != "#"
    )
    tags = sorted((identifier(each.tag) for each in inner), key=lambda tag: tag not in HEADINGS)
    children = (f"> {identifier(child.tag)}" for child in box.children)
    return dict.fromkeys(chain(candidates, tags, children))


def position_tests(boxes: Sequence[Box]) -> Iterator[str]:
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
