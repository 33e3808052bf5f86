"""Runs a selector on a tree that is already built."""

from streamx.core.base import memory
from streamx.core.base.errors import NotKeptError
from streamx.core.records import content, kinds, lineage
from streamx.core.records.arena import Arena
from streamx.core.selectors import ops
from streamx.core.selectors.matcher import Matcher
from streamx.core.selectors.model import Test
from streamx.core.syntax import tags


class Outline:
    """A document's elements in order, ending with 0. Scanning it is quicker than a tree walk."""

    def fill(self, arena: Arena, root: int) -> None:
        self.root = root
        self._block = memory.new_block()
        self.elements = memory.resize_ints(self._block, arena.count)
        count = 0
        node = next_candidate(arena, root, root, 0)
        while node:
            self.elements[count] = node
            count += 1
            node = next_candidate(arena, root, node, 0)


def _outline_of(arena: Arena, root: int) -> Outline:
    outline: Outline | None = arena.outline if arena.is_as_outlined else None
    if outline is None or outline.root != root:
        arena.outline = None
        arena.is_as_outlined = True
        outline = Outline()
        outline.fill(arena, root)
        arena.outline = outline
    return outline


class Search:
    def __init__(self, arena: Arena, origin: int, test: Test, selector: str) -> None:
        self._arena = arena
        self._origin = origin
        self._selector = selector
        self._test: Test = test
        self._outline: Outline | None = None
        self._passed = 0
        is_element = self._arena.nodes[self._origin].kind == kinds.ELEMENT
        self._matcher = Matcher.__new__(Matcher)
        self._matcher.set_up(arena, origin if is_element else 0)

    def matches(self, node: int) -> bool:
        if self._arena.nodes[node].kind != kinds.ELEMENT:
            return False
        answer = self._matcher.test(self._test, node)
        if answer == ops.UNDECIDED:
            raise NotKeptError(
                f"Whether {content.describe(self._arena, node)} matches {self._selector!r} "
                "depends on siblings or an ancestor's content, which a streamed node does not "
                "keep. Put that part of the selector in the handler's key, or use the document "
                "from parse()."
            )
        return answer == ops.YES

    def expect_all(self) -> None:
        """Prepare for a caller that will ask for every match, in order."""
        if self._arena.nodes[self._origin].kind == kinds.DOCUMENT and not self._arena.parsing:
            self._outline = _outline_of(self._arena, self._origin)

    def next_inside(self, node: int) -> int:
        """Return the first match after `node` inside the origin, or 0. Skip template content."""
        while True:
            if self._outline is None:
                node = next_candidate(self._arena, self._origin, node, self._test.tag)
            else:
                node = self._outline.elements[self._passed]
                self._passed += 1
            if not node or self.matches(node):
                return node
            if not node & 0x3FF:
                memory.check_signals()

    def closest(self) -> int:
        node = self._origin
        while node and not self.matches(node):
            node = lineage.reach_parent(self._arena, node)
        return node


def next_candidate(arena: Arena, origin: int, node: int, tag: int) -> int:
    """Return the next element inside `origin` that may have this name, or any if `tag` is 0."""
    nodes = arena.nodes
    while True:
        is_closed = node != origin and content.is_html(arena, node, tags.TEMPLATE)
        node = (0 if is_closed else nodes[node].first) or arena.after(node, origin)
        if not node:
            return 0
        name = nodes[node].name
        if nodes[node].kind == kinds.ELEMENT and (name in (tag, tags.UNKNOWN) or not tag):
            return node
