"""Aligning records: finding the elements that play the same role in each record."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import fsum
from statistics import fmean

from streamx.learn.boxes import Box
from streamx.learn.labels import LABEL, is_label, label_before, label_within
from streamx.learn.selector_candidates import Candidate, Rank

_MOST_POSITIONS = 60
_LINK_START = re.compile(r"(?:https?://[^/]+)?(/[A-Za-z_-]+[/?]|mailto:|tel:)")

_Members = dict[int, list[Box]]  # By the number of the record.


@dataclass(eq=False)
class Slot:
    """The elements that play one role, such as the price. A record has at most one of them, unless
    they form a list.
    """

    members: _Members
    parent: Slot | None = None
    label: str = ""

    @cached_property
    def boxes(self) -> list[Box]:
        return _boxes(self.members)

    @cached_property
    def is_list(self) -> bool:
        return _most(self.members) > 1

    @cached_property
    def is_in_list(self) -> bool:
        return self.is_list or (self.parent is not None and self.parent.is_in_list)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """The selector candidates that all of its elements have."""
        return sorted(set.intersection(*(set(box.candidates) for box in self.boxes)))

    @property
    def tag(self) -> str:
        return self.boxes[0].tag

    def lineage(self) -> Iterator[Slot]:
        slot: Slot | None = self
        while slot is not None:
            yield slot
            slot = slot.parent

    @cached_property
    def children(self) -> list[Slot]:
        by_tag: dict[str, _Members] = defaultdict(lambda: defaultdict(list))
        place = {}
        for record, boxes in self.members.items():
            for box in boxes:
                for at, child in enumerate(box.children):
                    by_tag[child.tag][record].append(child)
                    place[child] = at
        slots = [
            Slot(dict(members), self, label)
            for group in by_tag.values()
            for members, label in self._divide(group)
        ]
        return sorted(slots, key=lambda slot: fmean(place[b[0]] for b in slot.members.values()))

    def _divide(self, group: _Members) -> Iterator[tuple[_Members, str]]:
        """Divide children with the same tag into slots. Yield each slot's members and its label."""
        if self.is_in_list:
            yield from ((part, "") for part in _split(group, _first_candidate).values())
            return
        if self.tag == "tr" and _is_regular(group) and _most(group) > 2 and not are_cards(group):
            yield from ((part, "") for part in _by_position(group))
            return
        headed = _split(group, lambda box: box.has_main_heading)
        if len(headed.get(True, ())) == len(self.members) and _most(headed[True]) == 1:
            yield headed[True], ""  # The ancestors of `h1` share a slot, whatever their class.
            group = headed.get(False, {})
        for marked in _by_candidates(group, len(self.members)):
            for labelled, label in _by_labels(marked):
                yield from ((part, label) for part in _by_appearance(labelled))


def link_start(box: Box) -> str:
    match = _LINK_START.match(box.attributes.get("href", ""))
    return match[1] if match else ""


def _boxes(group: _Members) -> list[Box]:
    return [box for boxes in group.values() for box in boxes]


def _most(group: _Members) -> int:
    return max(map(len, group.values()))


def _is_regular(group: _Members) -> bool:
    return len(set(map(len, group.values()))) == 1


def _first_candidate(box: Box) -> Candidate | None:
    return box.candidates[0] if box.candidates else None


def _split(group: _Members, key: Callable[[Box], Hashable]) -> dict[Hashable, _Members]:
    parts: dict[Hashable, _Members] = defaultdict(lambda: defaultdict(list))
    for record, boxes in group.items():
        for box in boxes:
            parts[key(box)][record].append(box)
    return parts


def _by_candidates(group: _Members, record_count: int) -> list[_Members]:
    """Divide elements by the classes and attributes that occur once per record.

    Classes that only vary an element's look, such as `odd` and `even`, are ignored.
    """
    parts: list[_Members] = []
    while group and len(parts) < _MOST_POSITIONS and (candidate := _best_candidate(group)):
        halves = _split(group, lambda box: candidate in box.candidates)
        parts.append(halves[True])
        group = halves.get(False, {})
    if group:
        parts.append(group)
    return _with_states_joined(parts, record_count)


def _best_candidate(group: _Members) -> Candidate | None:
    holders: dict[Candidate, list[tuple[int, Box]]] = defaultdict(list)
    for record, boxes in group.items():
        for box in boxes:
            for candidate in box.candidates:
                holders[candidate].append((record, box))
    support = {
        candidate: len({record for record, _ in held}) for candidate, held in holders.items()
    }
    repeated = [candidate for candidate, held in holders.items() if len(held) > support[candidate]]
    variations: set[Candidate] = set()
    for candidate in repeated:  # As in `tag tag-python`, or `cell is-best`.
        counts = set(Counter(record for record, _ in holders[candidate]).values())
        spellings = {box.candidates for _, box in holders[candidate]}
        others = {
            other for candidates in spellings for other in candidates if other not in repeated
        }
        are_states = len(spellings) > max(counts) + 2 or (len(counts) == 1 and len(group) > 2)
        variations.update(
            other
            for other in others
            if (are_states and support[other] < 0.8 * support[candidate])
            or other.word in ("first", "last", "odd", "even", "active", "current")
        )
    single = holders.keys() - repeated - variations
    if _most(group) > 1:  # A class seen only once cannot divide elements that repeat.
        single = {
            candidate
            for candidate in single
            if support[candidate] > 1 or candidate.rank < Rank.LAYOUT
        }
    choices = single or [candidate for candidate in repeated if candidate.rank != Rank.LAYOUT]
    return min(choices, key=lambda candidate: (-len(holders[candidate]), candidate), default=None)


def _with_states_joined(parts: list[_Members], record_count: int) -> list[_Members]:
    """Join parts such as `in-stock` and `sold-out`: each record has just one, in the same place."""

    def place(part: _Members) -> Hashable:
        before = Counter(box.previous and box.previous.tag for box in _boxes(part))
        return before.most_common(1)[0][0]

    by_place = defaultdict(list)
    for part in parts:
        if _most(part) == 1 and len(part) < record_count:
            by_place[place(part)].append(part)
    for states in by_place.values():
        joined = {record: boxes for part in states for record, boxes in part.items()}
        if len(states) > 1 and sum(map(len, states)) == len(joined) >= 0.9 * record_count:
            parts = [part for part in parts if not any(part is state for state in states)]
            parts.append(dict(sorted(joined.items())))
    return parts


def _by_labels(group: _Members) -> Iterable[tuple[_Members, str]]:
    def own_label(box: Box) -> str:
        return box.text if is_label(box) else ""

    def sure_label(box: Box) -> str:
        label = label_within(box)
        is_tagged = bool(label) and isinstance(first := box.parts[0], Box) and is_label(first)
        return label if is_tagged or LABEL.fullmatch(label) else ""

    most = _most(group)
    for read in (label_before, own_label, sure_label, label_within):
        parts = _split(group, read)
        labelled = [part for label, part in parts.items() if label]
        total = sum(len(_boxes(part)) for part in labelled)
        shared = sum(len(part) for part in labelled if len(part) > 1 or len(group) == 1)
        is_guess = read is label_within
        if not total or shared < 0.5 * total or len(labelled) > (2 * most + 2 if most > 1 else 1):
            continue
        if len(group) == 1 and most > 8 and (total < 0.7 * most or are_cards(group)):
            continue  # With only one record, these could be the titles of a list.
        if is_guess and (
            len(group) == 1 or "" in parts or any(_most(part) > 1 for part in labelled)
        ):
            continue
        if most == 1 and (
            "" in parts or (is_guess and any(len(b.texts) > 2 for b in _boxes(group)))
        ):
            continue
        return [(part, str(label)) for label, part in parts.items()]
    return [(group, "")]


def _by_appearance(group: _Members) -> list[_Members]:
    """Divide elements that no class or label tells apart, unless they are the items of a list."""
    most = _most(group)
    if most == 1 or most > _MOST_POSITIONS or are_cards(group):
        return [group]
    by_link = _split(group, link_start)
    if 1 < len(by_link) <= most and "" not in by_link:
        return list(by_link.values())
    by_icon = _split(group, lambda box: box.children[0].candidates if box.children else ())
    if 1 < len(by_icon) <= most + 2 and all(_most(part) == 1 for part in by_icon.values()):
        return list(by_icon.values())
    fullest = [boxes for boxes in group.values() if len(boxes) == most]
    profiles = [_profile(boxes[at] for boxes in fullest) for at in range(most)]
    if _is_list(group, profiles):
        return [group]
    if _is_regular(group):
        return _by_position(group)
    return _by_fit(group, profiles)


def _by_fit(group: _Members, profiles: list[dict[str, float]]) -> list[_Members]:
    """Divide elements by position when some records have gaps.

    Each element's appearance shows which position it fills.
    """
    best = {record: _best_positions(boxes, profiles) for record, boxes in group.items()}
    usual = {len(places): places for places, _ in reversed(Counter(best.values()).most_common())}
    for count, places in usual.items():  # If in doubt, assume that the last ones are missing.
        gains = (
            _fit(boxes, places, profiles) - _fit(boxes, range(count), profiles)
            for boxes in group.values()
            if len(boxes) == count
        )
        usual[count] = places if fmean(gains) > 0.3 else tuple(range(count))
    parts: list[_Members] = [{} for _ in profiles]
    for record, boxes in group.items():
        own, common = best[record], usual[len(boxes)]
        is_clear = _fit(boxes, own, profiles) > _fit(boxes, common, profiles) + 1
        for box, at in zip(boxes, own if is_clear else common, strict=True):
            parts[at][record] = [box]
    return parts


def _by_position(group: _Members) -> list[_Members]:
    return [{record: [boxes[at]] for record, boxes in group.items()} for at in range(_most(group))]


def are_cards(group: _Members) -> bool:
    """Whether the elements look alike and have several values each, so are records themselves."""
    boxes = [box for box in _boxes(group) if box.size]
    rich = [box for box in boxes if len(box.texts) > 1]
    holders = {box.parent for box in rich}
    if len(rich) <= 1.2 * len(holders) or len(rich) < 0.8 * len(boxes):
        return False
    if _is_regular(group) and len(group) > 2:
        constants = {
            frozenset.intersection(*(frozenset(box.texts) for box in place))
            for place in zip(*group.values(), strict=True)
        }
        if len(constants) == _most(group):  # Each place has its own words, as `votes` and `views`.
            return False
    counts = Counter(path for box in rich for path in box.shape)
    shared = sum(count for count in counts.values() if count > 0.7 * len(rich))
    values = {text for box in rich for text in box.texts}  # A label and its value count once.
    return shared > 0.6 * counts.total() and (len(values) > 1.3 * len(rich) or _most(group) > 12)


def _is_list(group: _Members, profiles: list[dict[str, float]]) -> bool:
    boxes = _boxes(group)
    tag = boxes[0].tag
    if tag in ("td", "th"):
        return False
    if tag == "p" and fmean(box.size for box in boxes) > 60 and len(profiles) > 2:
        return True
    places = defaultdict(set)
    for siblings in group.values():
        for at, box in enumerate(siblings):
            places[box.text].add(at)
    do_values_move = sum(len(places[box.text]) > 1 for box in boxes) > 0.3 * len(boxes)
    patterns = Counter(_pattern(box.text) for box in boxes)
    usual, count = patterns.most_common(1)[0]
    are_alike = count > 0.85 * len(boxes)
    if _is_regular(group):
        are_links = tag != "span" and all(b.children and b.children[0].tag == "a" for b in boxes)
        is_item = (tag in ("li", "a", "img") or are_links) and len(profiles) > 2
        return are_alike and usual in ("words", "") and (do_values_move or is_item)
    if len(set(map(len, group.values()))) > 3 and (are_alike or len(profiles) > 6):
        return True
    if len(profiles) == 2 and tag not in ("li", "a") and not do_values_move:
        return False
    contrast = max(_distance(one, other) for one, other in combinations(profiles, 2))
    return are_alike and (do_values_move or contrast < 1.5)


def _pattern(text: str) -> str:
    """`$4.50` and `$1,200` have one pattern, and so have all texts that are mostly words."""
    if len(text) > 24 or (text and sum(map(str.isdigit, text)) * 8 < len(text)):
        return "words"
    return re.sub(r"[^\W\d]+", "a", re.sub(r"\d[\d.,]*", "9", text))


def _traits(box: Box) -> set[str]:
    before = box.previous
    return {
        f"pattern {_pattern(box.text)}",
        f"size {box.size.bit_length() // 2}",
        f"starts {box.text[:2]}",
        f"ends {box.text[-2:]}",
        f"holds {[child.tag for child in box.children[:1]]}",
        f"has {sorted(box.attributes)}",
        *(candidate.css for part in (box, *box.children[:1]) for candidate in part.candidates),
        *([f"after {before.tag}"] if before and before.tag != box.tag else []),
    }


def _profile(boxes: Iterable[Box]) -> dict[str, float]:
    """Return the share of the boxes that has each trait."""
    traits = [_traits(box) for box in boxes]
    counts = Counter(trait for each in traits for trait in each)
    return {trait: count / len(traits) for trait, count in counts.items()}


def _distance(one: dict[str, float], other: dict[str, float]) -> float:
    traits = (t for t in one.keys() | other.keys() if not t.startswith(("starts", "ends", "after")))
    return fsum((one.get(trait, 0) - other.get(trait, 0)) ** 2 for trait in traits)


def _fit(boxes: list[Box], places: Iterable[int], profiles: list[dict[str, float]]) -> float:
    pairs = zip(boxes, places, strict=True)
    return fsum(profiles[at].get(trait, 0) for box, at in pairs for trait in _traits(box))


def _best_positions(boxes: list[Box], profiles: list[dict[str, float]]) -> tuple[int, ...]:
    """Return the ascending positions that fit the boxes best. Ties go to the earliest."""
    best: list[tuple[float, tuple[int, ...]]] = [(0, ())] * (len(profiles) - len(boxes) + 1)
    for index, box in enumerate(boxes):
        for skipped, (score, taken) in enumerate(best):
            at = index + skipped
            here = score + _fit([box], [at], profiles), (*taken, at)
            best[skipped] = (
                best[skipped - 1] if skipped and best[skipped - 1][0] >= here[0] else here
            )
    return best[-1][1]
