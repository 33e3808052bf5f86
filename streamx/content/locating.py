"""Choosing the element that holds a page's main text."""

from __future__ import annotations

from collections.abc import Collection

from streamx.content import element_kinds
from streamx.content.branches import Branch, Branches
from streamx.content.page_index import PageIndex
from streamx.core.base import lock, memory
from streamx.core.layout import boxes, display
from streamx.core.nodes.node import Node
from streamx.core.syntax import tags

SHORTEST_PASSAGE = 30
LEAST_PROSE = 100  # On a page with less, such as a poem or a price list, every text counts.
_SHORTEST_ITEM = 4
_FEWEST_ITEMS = 3
_TRUST = bytes([150, 100, 70, 40, 30, 15, 4, 4])  # In percent, for each kind of element.
_HALVING_DISTANCE = 1500  # This much prose between the headline and a text halves its score.
_BEFORE_HEADLINE = 0.4
_SHORTEST_POST = 50  # This much prose after the headline beats any number of teasers after it.
_LEAST_GAIN = 0.25  # The share of prose that a wider element must add.
_LEAST_DENSITY = 0.55  # The share of all that it adds that must be prose.


class Candidate:
    """The passages whose holders look alike. Advertisements often cut a text into such pieces."""

    def __init__(self, holder: Branch, kind: int, start: int, distance: float) -> None:
        self.holders = [holder]
        self.kind = kind
        self.start = self.last = start  # The positions of its first and last passage.
        self.distance = distance
        self.passages: dict[int, int] = {}  # Their sizes, by position.
        self.score = 0.0


class Ranking:
    """Finds the `best` candidate. A passage is a long text node, outside links and not `shared`."""

    def __init__(
        self, index: PageIndex, headline: Node | None, shared: Collection[str] = ()
    ) -> None:
        self.index = index
        self.headline = self.index.record_of(headline)
        self.headline_start = self.index.starts[self.headline]
        self.headline_end = self.index.ends[self.headline]
        self._shared = shared if shared else None
        self._block = memory.new_block()
        # By position, the size of all text before it, apart from shared passages.
        self._size_before = memory.resize_words(self._block, self.index.text_nodes.size + 1)
        with lock.HELD:
            self._rank(SHORTEST_PASSAGE)
            if self.branches.top.trusted < LEAST_PROSE:
                self._rank(1)

    def _rank(self, shortest: int) -> None:
        index = self.index
        self.branches = Branches(index, self.headline)
        self._candidates: dict[int, Candidate] = {}
        self._distance = 0.0
        for position in range(index.text_nodes.size):
            size = index.sizes.items[position]
            is_shared = self._shared is not None and index.text_at(position) in self._shared
            self._size_before[position + 1] = self._size_before[position] + size + 1
            if is_shared and size >= SHORTEST_PASSAGE:
                self._size_before[position + 1] = self._size_before[position]
            elif is_shared or index.links.items[position]:
                continue
            elif size >= shortest or (size >= _SHORTEST_ITEM and self._is_item(position)):
                self._add_passage(position, size)
        self.best = Candidate(self.branches.top, element_kinds.PLAIN, 0, 0)
        for candidate in self._candidates.values():
            holder = candidate.holders[0]
            candidate.score /= 1 + candidate.distance / _HALVING_DISTANCE
            if holder.is_in_teaser and candidate.distance >= _SHORTEST_POST:
                candidate.score = min(candidate.score, candidate.distance / 2)
            if candidate.last < self.headline_start:
                candidate.score *= _BEFORE_HEADLINE
            if candidate.score > self.best.score:
                self.best = candidate
        for branch in reversed(self.branches.in_order):
            if branch.parent is not None:
                branch.parent.prose += branch.prose
                branch.parent.trusted += branch.trusted
                branch.parent.clutter += branch.clutter
                branch.parent.items += branch.items

    def _is_item(self, position: int) -> bool:
        """Whether the text is a verse or part of a list, where real content is often short."""
        nodes = self.index.arena.nodes
        node = self.index.text_nodes.items[position]
        return nodes[nodes[node].next].name == tags.BR or self._is_listed(nodes[node].parent)

    def _is_listed(self, element: int) -> bool:
        nodes = self.index.arena.nodes
        return nodes[element].name == tags.LI or nodes[nodes[element].parent].name == tags.LI

    def _add_passage(self, position: int, size: int) -> None:
        node = self.index.text_nodes.items[position]
        branch = self.branches.at(self.index.arena.nodes[node].parent)
        if branch.kind > element_kinds.DOUBTFUL:
            branch.clutter += size
        if self.headline_start <= position < self.headline_end or branch.tag == tags.TITLE:
            return
        kind = max(branch.kind, element_kinds.TEASER) if branch.is_in_teaser else branch.kind
        score = 0.01 * size * memory.pointer(_TRUST)[kind]
        branch.prose += size
        holder = branch.holder()
        if kind <= element_kinds.DOUBTFUL and display.box_of(branch.tag) != boxes.HEADING:
            branch.trusted += min(score, size)
            holder.holds_prose = True
            if size < SHORTEST_PASSAGE and position >= self.headline_end > 0:
                branch.items += kind <= element_kinds.PLAIN and self._is_listed(branch.node)
        candidate = self._candidates.get(holder.path)
        if candidate is None:
            candidate = Candidate(holder, holder.kind, position, self._distance)
            self._candidates[holder.path] = candidate
        elif candidate.holders[len(candidate.holders) - 1] is not holder:
            candidate.holders.append(holder)
        candidate.passages[position] = size
        candidate.last = position
        candidate.score += score
        if position >= self.headline_end > 0:
            self._distance += score

    def root(self) -> Branch:
        """Return the element around the best candidate, and around more prose in other markup."""
        root = self.best.holders[0]
        last = self.best.holders[len(self.best.holders) - 1]
        while root is not last and root.parent is not None and last.parent is not None:
            root = root.parent  # Equal paths are equally deep.
            last = last.parent
        while root.tag in (tags.TR, tags.TBODY, tags.TABLE) and root.parent is not None:
            root = root.parent
        return self._widened(root)

    def _widened(self, root: Branch) -> Branch:
        """Any more prose is enough if it is right beside the text, or in the named body."""
        outer = root
        has_met_body = root.own_kind == element_kinds.BODY
        while outer.parent is not None and outer.tag not in (tags.ARTICLE, tags.MAIN):
            is_beside = outer is root and outer.parent.holds_prose
            # A recipe's ingredients are beside its steps, and are far shorter.
            has_list = outer.parent.items - root.items >= _FEWEST_ITEMS
            is_beside = is_beside or (has_list and not self._has_headline(outer))
            outer = outer.parent
            is_body = outer.own_kind == element_kinds.BODY
            is_near = not has_met_body and (is_beside or is_body)
            has_met_body = has_met_body or is_body
            gain = outer.trusted - root.trusted
            if gain > (0 if is_near else _LEAST_GAIN * root.trusted):
                added = self._size_of(outer) - self._size_of(root)
                if gain < _LEAST_DENSITY * (added - (outer.clutter - root.clutter)):
                    break
                root = outer
        return root

    def _has_headline(self, branch: Branch) -> bool:
        return self.index.contains(branch.node, self.headline)

    def _size_of(self, branch: Branch) -> float:
        """Short texts and links count here, as a wide element is known by its menus."""
        start = self.index.starts[branch.node]
        return self._size_before[self.index.ends[branch.node]] - self._size_before[start]
