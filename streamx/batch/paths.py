"""What documents hold: their paths with counts and samples, and which path is the records'."""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any, TypeAlias

from streamx.batch.inputs.page import Page
from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch.batches import batches_of
from streamx.core.dispatch.handler_set import compile_for_events
from streamx.core.dispatch.sinks.path_sink import DEEPEST, MOST_PATHS, PathSink
from streamx.core.source.chunks import Source

__all__ = ["DEEPEST", "MOST_PATHS", "PathCounts", "count_paths"]

_MOST_SELECTORS = 3

Path: TypeAlias = tuple[str, ...]  # Names from the root down. The last may be an `@attribute`.


class PathCounts:
    def __init__(self) -> None:
        self.counts: Counter[Path] = Counter()
        self.samples: dict[Path, str] = {}
        self.unlisted = 0  # Elements and attributes whose path is past the limits.

    def add_path(self, path: Path, count: int, sample: str) -> None:
        if path not in self.counts and len(self.counts) == MOST_PATHS:
            self.unlisted += count
        else:
            self.counts[path] += count
            self.samples[path] = self.samples.get(path) or sample

    def add(self, other: PathCounts) -> None:
        self.unlisted += other.unlisted
        for path, count in other.counts.items():
            self.add_path(path, count, other.samples[path])

    def records(self) -> list[dict[str, Any]]:
        """List each element, then its attributes, then its children in order of appearance."""
        children = defaultdict(list)
        for path in sorted(self.counts, key=lambda path: not _is_attribute(path)):
            children[path[:-1]].append(path)
        records = []
        pending = children[()][::-1]
        while pending:
            path = pending.pop()
            count, sample = self.counts[path], self.samples[path] or None
            records.append({"path": "/" + "/".join(path), "count": count, "sample": sample})
            pending += reversed(children[path])
        return records

    def record_selectors(self) -> dict[str, str]:
        """By a root's name, return a selector for the elements in it that are most like records.

        Those contain most of the document's nodes, and there are many of them. The logarithm of
        their number outweighs a few wrappers around them, but not the lists inside each. The
        likeliest selector comes first. Another root gets one only if its records repeat.
        """
        contained: Counter[Path] = Counter()
        for path, count in self.counts.items():
            for depth in range(1, len(path)):
                contained[path[:depth]] += count
        elements = [path for path in self.counts if not _is_attribute(path)]

        def likeness(path: Path) -> float:
            count = self.counts[path]
            return (contained[path] + count / 4) * math.log(count + 0.01)

        best: dict[str, Path] = {}
        for path in sorted(elements, key=likeness, reverse=True):
            if len(best) < _MOST_SELECTORS and (not best or self.counts[path] > 1):
                best.setdefault(path[0], path)
        return {root: _selector_for(path, elements) for root, path in best.items()}


def _is_attribute(path: Path) -> bool:
    return path[-1].startswith("@")


def _selector_for(path: Path, all_paths: list[Path]) -> str:
    """Return the shortest chain of names that matches no other path."""
    from tinycss2.serializer import serialize_identifier  # type: ignore[import-untyped]

    def local(names: Path) -> list[str]:
        return [name.rpartition(":")[2] for name in names]

    rivals = [other for other in all_paths if other != path]
    length = 0
    while length < len(path) and (rivals or not length):
        length += 1
        rivals = [other for other in rivals if local(other[-length:]) == local(path[-length:])]
    names = ["|".join(map(serialize_identifier, name.split(":", 1))) for name in path[-length:]]
    if length == len(path) and any(len(other) > length for other in rivals):
        names[0] += ":root"
    return " > ".join(names)


def count_paths(page: Page, source: Source, options: Keywords) -> Iterator[PathCounts]:
    """A task with one result. A document that has a fault gives the paths before the fault."""
    sink = PathSink()
    # The handlers only make the cursor bring every element and text. The sink never calls them.
    binding = compile_for_events({".startElement": print, ".text": print}, None, True)
    try:
        for _ in batches_of(source, binding, read_options(options), sink):
            pass
    except Exception:
        yield _counts_in(sink)
        raise
    yield _counts_in(sink)


def _counts_in(sink: PathSink) -> PathCounts:
    counts = PathCounts()
    counts.unlisted = sink.unlisted_count()
    for path, count, sample in sink.paths():
        counts.add_path(path, count, sample)
    return counts
