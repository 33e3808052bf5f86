"""Planning how a path is streamed.

The start of the path becomes handler keys. The remaining steps run on buffered elements.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from streamx.core.selectors import ops
from streamx.core.selectors.syntax import Complex, written
from streamx.rules.model import steps
from streamx.rules.model.readers import Value
from streamx.rules.model.steps import Filter, Find, PathStep, PerNode, Position, Traverse
from streamx.rules.model.values import Matches, Outside

ROOT = ":root"
_LONGEST_KEY = 2000  # Each list of selectors multiplies the key's length.
_MOST_STEPS = 30
_SIDEWAYS = ops.READS_EARLIER | ops.READS_LATER


@dataclass
class Stage:
    """One handler key of a plan. `relation` joins it to the last stage; `positions` filter it."""

    key: str = ""
    relation: str = ""  # A descendant or child combinator; empty for the same element.
    positions: list[Position] = field(default_factory=list)


@dataclass
class StreamPlan:
    matches: Matches
    stages: list[Stage]
    rest: list[PathStep]
    holder: str | None  # Selects the elements to buffer. None if start tags are enough.

    @property
    def key(self) -> str:
        return self.stages[-1].key

    @property
    def needs_root(self) -> bool:
        return self.holder == ROOT or self.key.startswith(":scope")


def page_matches(value: Value, in_record: bool) -> Iterator[Matches]:
    """Yield the parts of a value that search the page, not a record's element."""
    if isinstance(value, Matches):
        if not in_record:
            yield value
    else:
        for part in value.parts():
            yield from page_matches(part, in_record and not isinstance(value, Outside))


def plan_for(matches: Matches) -> StreamPlan:
    keys = _Keys()
    rest = list(matches.path)
    while rest:
        step = rest[0]
        if isinstance(step, PerNode) and len(step.paths) == 1 and keys.is_single:
            rest[:1] = step.paths[0]
        elif keys.absorb(step):
            del rest[0]
        else:
            break
    key = keys.stages[-1].key = keys.stages[-1].key or ROOT
    if not rest and not matches.item.needs_content() and matches.until is None:
        return StreamPlan(matches, keys.stages, rest, None)
    reach = _Reach()
    reach.visit(matches.item, reach.follow(rest, _Level(False, 0)))
    if reach.is_unbounded or reach.levels > len(keys.enclosing):
        holders = [ROOT]
    else:
        holders = [*reach.holders, *keys.enclosing[len(keys.enclosing) - reach.levels :][:1], key]
    return StreamPlan(matches, keys.stages, rest, ", ".join(dict.fromkeys(holders)))


class _Keys:
    """Turns the leading steps of a path into stages, for as long as a key can express them."""

    def __init__(self) -> None:
        self.stages = [Stage()]
        self.enclosing: list[str] = []  # Keys of elements around a match, outermost first.
        self.is_single = True  # There is one context node at most.
        self._prefix = ""  # The last key as one complex selector.
        self._steps = 0

    def absorb(self, step: PathStep) -> bool:
        self._steps += 1
        if len(self._prefix) > _LONGEST_KEY or self._steps > _MOST_STEPS:
            return False
        if isinstance(step, Find):
            return self._find(step.alternatives)
        if not self._prefix:
            return False
        if isinstance(step, Position) and not step.delay:
            self.stages[-1].positions.append(step)
            self.is_single |= not step.is_inverted and step.stop == step.start + 1
            return True
        if isinstance(step, Filter):
            self._extend(f"{self._prefix}:is({step.css})", "")
            return True
        if isinstance(step, Traverse) and step.axis == steps.NEXT_SIBLINGS and step.until is None:
            return self._find([[("+" if step.is_one_step else "~", "*")]])
        return False

    def _is_counted(self) -> bool:
        return len(self.stages) > 1 or bool(self.stages[0].positions)

    def _find(self, alternatives: list[Complex]) -> bool:
        is_downwards = all(how in " >" for how, _ in alternatives[0])
        if self._is_counted() and not (len(alternatives) == 1 and is_downwards):
            return False
        self.is_single = False
        if len(alternatives) > 1:
            self._note_enclosing()
            key = ", ".join(f"{self._prefix} {written(each)}".strip() for each in alternatives)
            self.stages[-1].key = key
            self._prefix = f":is({key})"
            return True
        for how, what in alternatives[0]:
            if how in " >":
                self._note_enclosing()
            self._extend(f"{self._prefix} {written([(how, what)])}".strip(), how)
        return True

    def _note_enclosing(self) -> None:
        if self._prefix:
            self.enclosing.append(self._prefix)

    def _extend(self, key: str, relation: str) -> None:
        if self._is_counted():
            self.stages.append(Stage(key, relation))
        self.stages[-1].key = self._prefix = key


@dataclass(frozen=True)
class _Level:
    """A position at least `depth` levels below the match, or below an ancestor that is named."""

    is_under_ancestor: bool
    depth: int


class _Reach:
    """Works out how far above a match a rule may look, and so which element must be buffered."""

    def __init__(self) -> None:
        self.levels = 0
        self.holders: list[str] = []
        self.is_unbounded = False
        self._seen: set[Value] = set()  # A record class may contain itself.

    def visit(self, value: Value, place: _Level) -> None:
        if value in self._seen or isinstance(value, Outside):
            return
        self._seen.add(value)
        if isinstance(value, Matches):
            self.visit(value.item, self.follow(value.path, place))
        for part in value.parts():
            self.visit(part, place)

    def follow(self, path: list[PathStep], place: _Level) -> _Level:
        for step in path:
            if isinstance(step, Find):
                place = _Level(place.is_under_ancestor, place.depth + 1)
            elif isinstance(step, Filter):
                self._test(step, place)
            elif isinstance(step, Traverse):
                place = self._traverse(step, place)
            elif isinstance(step, PerNode):
                ends = [self.follow(branch, place) for branch in step.paths]
                place = min(ends, key=lambda end: end.depth, default=place)
        return place

    def _need(self, place: _Level, levels: int) -> _Level:
        above = _Level(place.is_under_ancestor, place.depth - levels)
        self.is_unbounded |= above.depth < 0 and above.is_under_ancestor
        self.levels = max(self.levels, -above.depth)
        return above

    def _test(self, step: Filter, place: _Level) -> None:
        reads = step.test.reads
        self.is_unbounded |= bool(reads & ops.READS_ABOVE and reads & ~ops.READS_ABOVE)
        self._need(place, 1 if reads & _SIDEWAYS else 0)

    def _traverse(self, step: Traverse, place: _Level) -> _Level:
        if step.axis == steps.CONTENTS:
            return _Level(place.is_under_ancestor, place.depth + 1)
        if step.axis == steps.CLOSEST and step.until is not None:
            self.is_unbounded |= bool(step.until.test.reads & ~ops.READS_ABOVE)
            self.holders.append(step.until.css)
            return _Level(True, 0)
        self.is_unbounded |= step.is_reversed and (step.axis == steps.PARENTS or place.depth < 1)
        if step.until is not None:
            self._test(step.until, place)
        above = self._need(place, 1)
        return above if step.axis == steps.PARENTS else place
