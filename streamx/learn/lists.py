"""Finding the sets of elements that may be a list's records.

The pages are merged from the root down: the children of elements of one kind are sorted into
kinds in turn. So cards in several rows, sections or pages end up in one set.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import reduce
from math import sqrt
from operator import or_

from streamx.learn.boxes import Box
from streamx.learn.selector_candidates import Rank

_ALIKE_WITH_SAME_CLASS = 0.35
_ALIKE_WITHOUT_CLASSES = 0.55
_ALIKE_DESPITE_CLASSES = 0.75
_MOST_KINDS = 40  # An element is compared with at most this many kinds.


@dataclass
class Listing:
    starts: list[Box]
    runs: list[list[Box | str]] | None = None  # For each start, if records are runs of siblings.
    ends: list[Box] = field(default_factory=list)  # Elements that follow a run and end it.

    @property
    def boxes(self) -> list[Box]:
        return [p for run in self.runs or () for p in run if isinstance(p, Box)] or self.starts

    @property
    def size(self) -> int:
        if self.runs is None:
            return sum(box.size for box in self.starts)
        return sum(len(p.strip()) if isinstance(p, str) else p.size for r in self.runs for p in r)


class _Kind:
    def __init__(self, members: list[Box]) -> None:
        self.members: list[Box] = []
        self._counts: Counter[str] = Counter()
        self.add(members)

    def add(self, members: list[Box]) -> None:
        is_settled = len(self.members) > 50
        self.members += members
        if not is_settled:
            for box in members:
                self._counts.update(box.shape)
            self.core = {path for path, n in self._counts.items() if 2 * n >= len(self.members)}

    def likeness(self, shape: frozenset[str] | set[str]) -> float:
        if not shape or not self.core:
            return float(shape == self.core)
        return len(self.core & shape) / sqrt(len(self.core) * len(shape))


def find_listings(roots: Sequence[Box]) -> Iterator[Listing]:
    pending = [list(roots)]
    while pending:
        kinds = _kinds([child for box in pending.pop() for child in box.children if child.size])
        pending += kinds
        kind_of = {box: at for at, kind in enumerate(kinds, 1) for box in kind}
        for kind in sorted(kinds, key=len, reverse=True)[:_MOST_KINDS]:
            if len(kind) > len({box.page for box in kind}):
                starts = _without_adverts(kind)
                yield Listing(starts)
                if runs := _as_runs(starts, kind_of):
                    yield runs


def _kinds(boxes: list[Box]) -> list[list[Box]]:
    """Group the boxes into kinds of similar element. Each kind keeps the order of `boxes`."""
    uses = Counter(candidate for box in boxes for candidate in box.candidates)
    groups = defaultdict(list)
    for box in boxes:
        candidates = [
            candidate for candidate in box.candidates if candidate.rank != Rank.LAYOUT
        ] or box.candidates
        groups[
            box.tag, max(candidates, key=uses.__getitem__, default=None), box.is_navigation
        ].append(box)
    merged: dict[tuple[str, bool], list[_Kind]] = defaultdict(list)
    for (tag, candidate, is_navigation), group in groups.items():
        for kind in _by_shape(
            group, _ALIKE_WITH_SAME_CLASS if candidate else _ALIKE_WITHOUT_CLASSES
        ):
            merged[tag, is_navigation].append(kind)
    order = {box: at for at, box in enumerate(boxes)}
    return [
        sorted(members, key=order.__getitem__)
        for kinds in merged.values()
        for members in _joined(kinds)
    ]


def _by_shape(boxes: list[Box], least: float) -> list[_Kind]:
    if _most_siblings(boxes) == 1 and len(boxes) == len({box.page for box in boxes}):
        return [_Kind(boxes)]
    kinds: list[_Kind] = []
    for box in boxes:
        best = max(kinds[:_MOST_KINDS], key=lambda kind: kind.likeness(box.shape), default=None)
        if best is not None and best.likeness(box.shape) >= least:
            best.add([box])
        else:
            kinds.append(_Kind([box]))
    return kinds


def _joined(kinds: list[_Kind]) -> Iterator[list[Box]]:
    """Join kinds that differ only in class, such as odd and even rows, but not page columns."""
    families: list[list[_Kind]] = []
    for kind in sorted(kinds, key=lambda kind: -len(kind.members)):
        for family in families[:_MOST_KINDS]:
            if family[0].likeness(kind.core) >= _ALIKE_DESPITE_CLASSES:
                family.append(kind)
                break
        else:
            families.append([kind])
    for family in families:
        members = [box for kind in family for box in kind.members]
        pages = [page for kind in family for page in {box.page for box in kind.members}]
        if len(pages) == len(set(pages)) or (_most_siblings(members) > 2 and _do_mix(family)):
            yield members
        else:
            yield from (kind.members for kind in family)


def _do_mix(family: list[_Kind]) -> bool:
    """Whether the kinds are interchangeable, unlike cells, of which each row has one of each."""
    parents = {box.parent for kind in family for box in kind.members}
    return any(
        len(kind.members) != len(parents) or _most_siblings(kind.members) > 1 for kind in family
    ) or len(parents) == len({box.page for box in family[0].members})


def _most_siblings(boxes: list[Box]) -> int:
    return max(Counter(box.parent for box in boxes).values())


def _without_adverts(boxes: list[Box]) -> list[Box]:
    """Drop advertisements, unless they are the majority: then the page is a list of them."""
    kept = [
        box
        for box in boxes
        if not box.is_advert
        and not (len(box.texts) < 30 and any(b.has_advert_label for b in box.walk()))
    ]
    return kept if 2 * len(kept) > len(boxes) else boxes


def _as_runs(starts: list[Box], kind_of: dict[Box, int]) -> Listing | None:
    """Return the records that begin at `starts`, if siblings after each belong to it."""
    is_start = set(starts)
    runs: list[list[Box | str]] = []
    before_first = []
    for parent in dict.fromkeys(box.parent for box in starts):
        assert parent is not None
        first = len(runs)
        for part in parent.content:
            if part in is_start:
                runs.append([])
            if len(runs) > first:
                runs[-1].append(part)
        before_first.append(next(box for box in parent.children if box in is_start).previous)
    if len(runs) < 2 * len(before_first):
        return None
    followers = [
        {
            -1 if isinstance(part, str) else kind_of[part]
            for part in run[1:]
            if (any(map(str.isalnum, part)) if isinstance(part, str) else _is_content(part))
        }
        for run in runs
    ]
    counts = Counter(kind for kinds in followers for kind in kinds)
    if sum(map(bool, followers)) < 0.6 * len(runs) or 2 * max(counts.values()) < len(runs):
        return None
    earlier = {kind_of.get(box) if box else None for box in before_first}
    if all(kind and counts[kind] > len(runs) / 2 and kind not in followers[-1] for kind in earlier):
        return None  # The records begin earlier.
    return _ended(runs, kind_of)


def _is_content(box: Box) -> bool:
    return box.size > 0 and not box.is_advert


def _ended(runs: list[list[Box | str]], kind_of: dict[Box, int]) -> Listing:
    """Trim from each parent's last run anything that no other run has, such as a pager."""
    starts = [box for run in runs if isinstance(box := run[0], Box)]
    last = {box.parent: run for box, run in zip(starts, runs, strict=True)}
    inner = (run for box, run in zip(starts, runs, strict=True) if run is not last[box.parent])
    counts = [Counter(kind_of.get(part) for part in run if isinstance(part, Box)) for run in inner]
    most = reduce(or_, counts)
    ends = []
    for run in last.values():
        seen: Counter[int] = Counter()
        for at, part in enumerate(run):
            if isinstance(part, Box) and part.size:
                seen[kind := kind_of[part]] += 1
                if seen[kind] > most[kind] < 2:
                    ends.append(part)
                    del run[at:]
                    break
    return Listing(starts, runs, ends)
