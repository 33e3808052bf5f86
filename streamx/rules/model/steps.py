"""The steps of a path, each of which leads from a list of held nodes to another."""

from __future__ import annotations

from typing import TypeAlias

from streamx.core.records import content, kinds, lineage
from streamx.core.records.store import Store
from streamx.core.selectors import ops, search
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.matcher import Matcher
from streamx.core.selectors.model import Test
from streamx.core.syntax import tags
from streamx.rules.model.reading import Reading

# A complex selector: each compound, after the combinator in front of it.
Complex: TypeAlias = list[tuple[str, str]]

PARENTS = 0
NEXT_SIBLINGS = 1
PREVIOUS_SIBLINGS = 2
SIBLINGS = 3
CONTENTS = 4
CLOSEST = 5


class Step:
    def apply(self, reading: Reading, store: Store, nodes: list[int]) -> list[int]:
        raise NotImplementedError


class Find(Step):
    """The descendants that pass `css`. `alternatives` say the same without naming the context."""

    def __init__(self, css: str, alternatives: list[Complex], includes_context: bool) -> None:
        self.alternatives = alternatives
        self._test: Test = compile_selector(css)
        self._includes_context = includes_context
        self._is_context_only = includes_context and _is_scope(self._test)
        self._is_absolute = not _names_scope(self._test)

    def apply(self, reading: Reading, store: Store, nodes: list[int]) -> list[int]:
        found = []
        for origin in nodes:
            reading.count_step()
            node = self.after(reading, store, origin, 0)
            while node:
                found.append(node)
                node = self.after(reading, store, origin, node)
        return found if len(nodes) == 1 else in_document_order(store, found)

    def after(self, reading: Reading, store: Store, origin: int, node: int) -> int:
        """Return the match after `node`, or the first if `node` is 0. Templates are closed."""
        test = self._test
        matcher = reading.matcher_for(store)
        if node and self._is_context_only:
            return 0
        if not node or matcher._origin != origin:
            reading.set_scope(store, origin)
        if not node:
            if self._includes_context and matcher.test(test, origin) == ops.YES:
                return origin
            if self._is_context_only:
                return 0
            if reading.firsts is not None and store is reading.firsts_store and self._is_absolute:
                return self._first_inside(reading.firsts.setdefault(self, {}), matcher, origin)
            node = origin
        while True:
            node = search.next_candidate(store, origin, node, test.tag)
            if not node or matcher.test(test, node) == ops.YES:
                return node

    def _first_inside(self, firsts: dict[int, int], matcher: Matcher, origin: int) -> int:
        """One search answers for each element that it enters, since those may be records too."""
        if origin in firsts:
            return firsts[origin]
        store = matcher._store
        node = store.nodes[origin].first
        while node:
            is_element = store.nodes[node].kind == kinds.ELEMENT
            if is_element and matcher.test(self._test, node) == ops.YES:
                break
            if store.nodes[node].first and not content.is_html(store, node, tags.TEMPLATE):
                firsts[node] = 0
                node = store.nodes[node].first
            else:
                node = store.after(node, origin)
        above = node
        while above and above != origin:
            above = store.nodes[above].parent
            firsts[above] = node
        return node


def _is_scope(test: Test) -> bool:
    return test.op == ops.SCOPE or (test.op == ops.ALL and any(map(_is_scope, test.parts)))


def _names_scope(test: Test) -> bool:
    for part in test.children():
        if _names_scope(part):
            return True
    return test.op == ops.SCOPE


class Filter(Step):
    def __init__(self, css: str) -> None:
        self.css = css
        self.test: Test = compile_selector(css)

    def apply(self, reading: Reading, store: Store, nodes: list[int]) -> list[int]:
        reading.set_scope(store, 0)
        return [node for node in nodes if self.passes(reading, store, node)]

    def passes(self, reading: Reading, store: Store, node: int) -> bool:
        """Call `reading.set_scope` first."""
        is_element = store.nodes[node].kind == kinds.ELEMENT
        return is_element and reading.matcher_for(store).test(self.test, node) == ops.YES


class Position(Step):
    """A slice of the list so far, or all but that slice."""

    def __init__(self, start: int, stop: int | None, stride: int, is_inverted: bool) -> None:
        self.start = start
        self.stop = stop
        self.stride = stride
        self.is_inverted = is_inverted
        self.delay = max(-start, -(stop or 0), 0)  # How many later nodes decide about one.

    def keeps(self, index: int, total: int) -> bool:
        return (index in range(total)[self.start : self.stop : self.stride]) != self.is_inverted

    def is_spent(self, count: int) -> bool:
        """Whether nothing after the first `count` nodes is kept."""
        return not (self.delay or self.is_inverted or self.stop is None or count < self.stop)

    def apply(self, reading: Reading, store: Store, nodes: list[int]) -> list[int]:
        return [node for index, node in enumerate(nodes) if self.keeps(index, len(nodes))]


class PerNode(Step):
    """Paths that start from each node alone, so that their positions count from there."""

    def __init__(self, paths: list[list[Step]]) -> None:
        self.paths = paths

    def apply(self, reading: Reading, store: Store, nodes: list[int]) -> list[int]:
        found = []
        for node in nodes:
            for path in self.paths:
                found += follow(reading, path, store, [node])
        return in_document_order(store, found)


class Traverse(Step):
    """A walk along an axis, of one step or up to `until`. Only `CLOSEST` keeps where it stops."""

    def __init__(self, axis: int, is_one_step: bool, until: Filter | None) -> None:
        self.axis = axis
        self.is_one_step = is_one_step
        self.until = until
        self.is_reversed = not is_one_step and axis in (PARENTS, PREVIOUS_SIBLINGS)

    def apply(self, reading: Reading, store: Store, nodes: list[int]) -> list[int]:
        reading.set_scope(store, 0)
        found: list[int] = []
        for node in nodes:
            reading.count_step()
            self._walk(reading, store, node, found)
        found = in_document_order(store, found)
        if self.is_reversed:
            found.reverse()
        return found

    def _walk(self, reading: Reading, store: Store, origin: int, found: list[int]) -> None:
        if self.axis == CLOSEST:
            node = origin
        elif self.axis == CONTENTS:
            node = store.nodes[origin].first
        elif self.axis == SIBLINGS:
            node = store.nodes[store.nodes[origin].parent].first
        else:
            node = self._next(store, origin)
        while node:
            if self.until is not None and self.until.passes(reading, store, node):
                if self.axis == CLOSEST:
                    found.append(node)
                return
            is_wanted = store.nodes[node].kind == kinds.ELEMENT or self.axis == CONTENTS
            if is_wanted and node != origin and self.axis != CLOSEST:
                found.append(node)
                if self.is_one_step:
                    return
            node = self._next(store, node)

    def _next(self, store: Store, node: int) -> int:
        parent = store.nodes[node].parent
        if self.axis == PREVIOUS_SIBLINGS:
            return store.child_before(parent, node) if parent else 0
        if self.axis in (PARENTS, CLOSEST):
            return lineage.parent_of(store, node)
        return store.nodes[node].next


def follow(reading: Reading, path: list[Step], store: Store, nodes: list[int]) -> list[int]:
    for step in path:
        if not nodes:
            break
        nodes = step.apply(reading, store, nodes)
    return nodes


def in_document_order(store: Store, nodes: list[int]) -> list[int]:
    """Sort without duplicates, by a walk that enters only the ancestors of the nodes."""
    wanted = set(nodes)
    if len(wanted) < 2:
        return list(wanted)
    children: dict[int, list[int]] = {}
    linked = set()
    for node in wanted:
        while node and node not in linked:
            linked.add(node)
            children.setdefault(store.nodes[node].parent, []).append(node)
            node = store.nodes[node].parent
    ordered = []
    stack = children[0]
    while stack:
        node = stack.pop()
        if node in wanted:
            ordered.append(node)
        if node in children:
            stack += _last_first(store, children[node])
    return ordered


def _last_first(store: Store, siblings: list[int]) -> list[int]:
    """Sort by looking outwards from one of them, since they are mostly close together."""
    missing = set(siblings)
    forwards = backwards = missing.pop()
    parent = store.nodes[forwards].parent
    later = []
    earlier = [forwards]
    while missing:
        forwards = store.nodes[forwards].next if forwards else 0
        backwards = store.child_before(parent, backwards) if backwards else 0
        if forwards in missing:
            missing.remove(forwards)
            later.append(forwards)
        if backwards in missing:
            missing.remove(backwards)
            earlier.append(backwards)
    later.reverse()
    return later + earlier
