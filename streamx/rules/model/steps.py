"""The steps of a path. Each maps a list of buffered nodes to another such list."""

from __future__ import annotations

from streamx.core.records import content, kinds, lineage
from streamx.core.records.arena import Arena
from streamx.core.selectors import ops, search
from streamx.core.selectors.compiler import compile_selector
from streamx.core.selectors.matcher import Matcher
from streamx.core.selectors.model import Test
from streamx.core.selectors.syntax import Complex
from streamx.core.syntax import tags
from streamx.rules.model.extraction import Extraction

PARENTS = 0
NEXT_SIBLINGS = 1
PREVIOUS_SIBLINGS = 2
SIBLINGS = 3
CONTENTS = 4
CLOSEST = 5


class PathStep:
    def apply(self, extraction: Extraction, arena: Arena, nodes: list[int]) -> list[int]:
        raise NotImplementedError


class Find(PathStep):
    """Finds the descendants that match `css`.

    `alternatives` is the same selector list, parsed and without `:scope`, for building handler
    keys.
    """

    def __init__(self, css: str, alternatives: list[Complex], includes_context: bool) -> None:
        self.alternatives = alternatives
        self._test: Test = compile_selector(css)
        self._includes_context = includes_context
        self._is_context_only = includes_context and _is_scope(self._test)
        self._is_absolute = not _names_scope(self._test)

    def only_name(self) -> bytes:
        """Return the name, if it finds the descendants of one local name. Otherwise b""."""
        is_plain = self._test.op == ops.NAME and b":" not in self._test.name
        return self._test.name if is_plain else b""

    def apply(self, extraction: Extraction, arena: Arena, nodes: list[int]) -> list[int]:
        found = []
        for origin in nodes:
            extraction.count_step()
            node = self.after(extraction, arena, origin, 0)
            while node:
                found.append(node)
                node = self.after(extraction, arena, origin, node)
        return found if len(nodes) == 1 else in_document_order(arena, found)

    def after(self, extraction: Extraction, arena: Arena, origin: int, node: int) -> int:
        """Return the match after `node`, or the first if `node` is 0. Templates are not entered."""
        test = self._test
        matcher = extraction.matcher_for(arena)
        if node and self._is_context_only:
            return 0
        if not node or matcher._origin != origin:
            extraction.set_scope(arena, origin)
        if not node:
            if self._includes_context and matcher.test(test, origin) == ops.YES:
                return origin
            if self._is_context_only:
                return 0
            if (
                extraction.firsts is not None
                and arena is extraction.firsts_arena
                and self._is_absolute
            ):
                return self._first_inside(extraction.firsts.setdefault(self, {}), matcher, origin)
            node = origin
        while True:
            node = search.next_candidate(arena, origin, node, test.tag)
            if not node or matcher.test(test, node) == ops.YES:
                return node

    def _first_inside(self, firsts: dict[int, int], matcher: Matcher, origin: int) -> int:
        """Return the first match inside `origin`.

        The result is also cached for each element that the search enters, since nested records will
        ask for those.
        """
        if origin in firsts:
            return firsts[origin]
        arena = matcher._arena
        node = arena.nodes[origin].first
        while node:
            is_element = arena.nodes[node].kind == kinds.ELEMENT
            if is_element and matcher.test(self._test, node) == ops.YES:
                break
            if arena.nodes[node].first and not content.is_html(arena, node, tags.TEMPLATE):
                firsts[node] = 0
                node = arena.nodes[node].first
            else:
                node = arena.after(node, origin)
        above = node
        while above and above != origin:
            above = arena.nodes[above].parent
            firsts[above] = node
        return node


def _is_scope(test: Test) -> bool:
    return test.op == ops.SCOPE or (test.op == ops.ALL and any(map(_is_scope, test.parts)))


def _names_scope(test: Test) -> bool:
    for part in test.children():
        if _names_scope(part):
            return True
    return test.op == ops.SCOPE


class Filter(PathStep):
    def __init__(self, css: str) -> None:
        self.css = css
        self.test: Test = compile_selector(css)

    def apply(self, extraction: Extraction, arena: Arena, nodes: list[int]) -> list[int]:
        extraction.set_scope(arena, 0)
        return [node for node in nodes if self.passes(extraction, arena, node)]

    def passes(self, extraction: Extraction, arena: Arena, node: int) -> bool:
        """Whether the node matches. The caller must have called `extraction.set_scope`."""
        is_element = arena.nodes[node].kind == kinds.ELEMENT
        return is_element and extraction.matcher_for(arena).test(self.test, node) == ops.YES


class Position(PathStep):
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

    def apply(self, extraction: Extraction, arena: Arena, nodes: list[int]) -> list[int]:
        return [node for index, node in enumerate(nodes) if self.keeps(index, len(nodes))]


class PerNode(PathStep):
    """Paths that start from each node alone, so that their positions count from there."""

    def __init__(self, paths: list[list[PathStep]]) -> None:
        self.paths = paths

    def apply(self, extraction: Extraction, arena: Arena, nodes: list[int]) -> list[int]:
        found = []
        for node in nodes:
            for path in self.paths:
                found += follow(extraction, path, arena, [node])
        return in_document_order(arena, found)


class Traverse(PathStep):
    """A walk along an axis, of one step or up to `until`. Only `CLOSEST` keeps where it stops."""

    def __init__(self, axis: int, is_one_step: bool, until: Filter | None) -> None:
        self.axis = axis
        self.is_one_step = is_one_step
        self.until = until
        self.is_reversed = not is_one_step and axis in (PARENTS, PREVIOUS_SIBLINGS)

    def apply(self, extraction: Extraction, arena: Arena, nodes: list[int]) -> list[int]:
        extraction.set_scope(arena, 0)
        found: list[int] = []
        for node in nodes:
            extraction.count_step()
            self._walk(extraction, arena, node, found)
        found = in_document_order(arena, found)
        if self.is_reversed:
            found.reverse()
        return found

    def _walk(self, extraction: Extraction, arena: Arena, origin: int, found: list[int]) -> None:
        if self.axis == CLOSEST:
            node = origin
        elif self.axis == CONTENTS:
            node = arena.nodes[origin].first
        elif self.axis == SIBLINGS:
            node = arena.nodes[arena.nodes[origin].parent].first
        else:
            node = self._next(arena, origin)
        while node:
            if self.until is not None and self.until.passes(extraction, arena, node):
                if self.axis == CLOSEST:
                    found.append(node)
                return
            is_wanted = arena.nodes[node].kind == kinds.ELEMENT or self.axis == CONTENTS
            if is_wanted and node != origin and self.axis != CLOSEST:
                found.append(node)
                if self.is_one_step:
                    return
            node = self._next(arena, node)

    def _next(self, arena: Arena, node: int) -> int:
        parent = arena.nodes[node].parent
        if self.axis == PREVIOUS_SIBLINGS:
            return arena.child_before(parent, node) if parent else 0
        if self.axis in (PARENTS, CLOSEST):
            return lineage.parent_of(arena, node)
        return arena.nodes[node].next


def follow(
    extraction: Extraction, path: list[PathStep], arena: Arena, nodes: list[int]
) -> list[int]:
    for step in path:
        if not nodes:
            break
        nodes = step.apply(extraction, arena, nodes)
    return nodes


def in_document_order(arena: Arena, nodes: list[int]) -> list[int]:
    """Sort without duplicates, by a walk that enters only the ancestors of the nodes."""
    wanted = set(nodes)
    if len(wanted) < 2:
        return list(wanted)
    children: dict[int, list[int]] = {}
    linked = set()
    for node in wanted:
        while node and node not in linked:
            linked.add(node)
            children.setdefault(arena.nodes[node].parent, []).append(node)
            node = arena.nodes[node].parent
    ordered = []
    stack = children[0]
    while stack:
        node = stack.pop()
        if node in wanted:
            ordered.append(node)
        if node in children:
            stack += _last_first(arena, children[node])
    return ordered


def _last_first(arena: Arena, siblings: list[int]) -> list[int]:
    """Sort by looking outwards from one of them, since they are mostly close together."""
    missing = set(siblings)
    forwards = backwards = missing.pop()
    parent = arena.nodes[forwards].parent
    later = []
    earlier = [forwards]
    while missing:
        forwards = arena.nodes[forwards].next if forwards else 0
        backwards = arena.child_before(parent, backwards) if backwards else 0
        if forwards in missing:
            missing.remove(forwards)
            later.append(forwards)
        if backwards in missing:
            missing.remove(backwards)
            earlier.append(backwards)
    later.reverse()
    return later + earlier
