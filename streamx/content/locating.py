"""Choosing the element that holds a page's main text."""

from __future__ import annotations

from collections.abc import Collection

from streamx.content import element_kinds, sentences
from streamx.content.branches import Branch, Branches
from streamx.content.page_index import PageIndex
from streamx.core.base import lock, memory
from streamx.core.layout import boxes, display
from streamx.core.nodes.node import Node
from streamx.core.syntax import tags

SHORTEST_PASSAGE = 30
LEAST_PROSE = 100  # On a page with less, such as a poem or a price list, every text counts.
_SHORTEST_ITEM = 4
_LONGEST_ITEM = 60  # On average, in a list of short items.
_MOST_WRAPPERS = 3  # Between an item and its text.
_FEWEST_ITEMS = 3
_MOST_TEXTS_TO_ITEM = 150  # From the headline. Later ones are mostly in side bars and footers.
_ITEM_BONUS = 10  # In bytes, for the parts of an item that are links or too short to count.
_TRUST = bytes([150, 100, 70, 40, 30, 15, 4, 4])  # In percent, for each kind of element.
_HALVING_DISTANCE = 1500  # This much prose between the headline and a text halves its score.
_BEFORE_HEADLINE = 0.4
_OUTSIDE_MAIN = 0.15  # The weight of a passage outside the `main` element that has the headline.
# A sentence under the headline, or a passage of this size, beats any number of teasers after it.
_SHORTEST_POST = 50
_MOST_TEXTS_TO_POST = 10  # From the headline to a sentence that counts however short it is.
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
        self, index: PageIndex, headline: Node | None, shared: Collection[str], words_for_posts: int
    ) -> None:
        self.index = index
        self.headline = self.index.record_of(headline)
        self.headline_start = self.index.starts[self.headline]
        self.headline_end = self.index.ends[self.headline]
        self.words_for_posts = words_for_posts  # See `discussions.py`.
        self.has_comments = False  # Whether any passage is in a comment or a reply.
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
        self.branches = Branches(index, self.headline, self.words_for_posts)
        self._candidates: dict[int, Candidate] = {}
        self._distance = 0.0
        self._post = index.text_nodes.size  # The position of the first post under the headline.
        self._has_main = self.headline != 0 and self.branches.at(self.headline).is_in_main
        for position in range(index.text_nodes.size):
            size = index.sizes.items[position]
            is_shared = self._shared is not None and index.text_at(position) in self._shared
            self._size_before[position + 1] = self._size_before[position] + size + 1
            if is_shared and size >= SHORTEST_PASSAGE:
                self._size_before[position + 1] = self._size_before[position]
            elif is_shared or index.links.items[position]:
                continue
            elif size >= shortest or self._is_item(position) or self._is_short_post(position):
                self._add_passage(position, size)
        self.best = Candidate(self.branches.top, element_kinds.PLAIN, 0, 0)
        for candidate in self._candidates.values():
            holder = candidate.holders[0]
            candidate.score /= 1 + candidate.distance / _HALVING_DISTANCE
            if holder.is_in_teaser and candidate.start > self._post:
                candidate.score = 0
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
        """Whether it is a verse or an item under the headline. Those are content, though short."""
        nodes = self.index.arena.nodes
        node = self.index.text_nodes.items[position]
        if self.index.sizes.items[position] < _SHORTEST_ITEM or position < self.headline_end:
            return False
        if nodes[nodes[node].next].name == tags.BR:
            return True
        return position < self.headline_end + _MOST_TEXTS_TO_ITEM and self._is_listed(position)

    def _is_listed(self, position: int) -> bool:
        """Whether the text is in a list or a table, or starts with a quantity."""
        arena = self.index.arena
        node = self.index.text_nodes.items[position]
        if ord("1") <= arena.bytes_of(node)[arena.nodes[node].start] <= ord("9"):
            return True
        for _ in range(_MOST_WRAPPERS):
            node = arena.nodes[node].parent
            if arena.nodes[node].name in (tags.LI, tags.DT, tags.DD, tags.TD):
                return True
        return False

    def _is_short_post(self, position: int) -> bool:
        is_near = 0 <= position - self.headline_end < _MOST_TEXTS_TO_POST
        return is_near and self.headline != 0 and self._is_sentence(position)

    def _is_sentence(self, position: int) -> bool:
        return sentences.is_sentence(self.index.text_at(position))

    def _add_passage(self, position: int, size: int) -> None:
        node = self.index.text_nodes.items[position]
        branch = self.branches.at(self.index.arena.nodes[node].parent)
        if branch.kind > element_kinds.DOUBTFUL:
            branch.clutter += size
            self.has_comments |= branch.kind == element_kinds.COMMENTS
        if self.headline_start <= position < self.headline_end or branch.tag == tags.TITLE:
            return
        kind = _kind_of(branch)
        score = 0.01 * size * memory.pointer(_TRUST)[kind]
        if self._has_main and not branch.is_in_main and kind != element_kinds.BODY:
            score *= _OUTSIDE_MAIN
        branch.prose += size
        holder = branch.holder()
        if kind <= element_kinds.DOUBTFUL and display.box_of(branch.tag) != boxes.HEADING:
            branch.trusted += min(score, size)
            holder.holds_prose = True
            if position >= self.headline_end > 0:
                self._note_text_under_headline(branch, position, size)
        candidate = self._candidates.get(holder.path)
        if candidate is None:
            candidate = Candidate(holder, _kind_of(holder), position, self._distance)
            self._candidates[holder.path] = candidate
        elif candidate.holders[len(candidate.holders) - 1] is not holder:
            candidate.holders.append(holder)
        candidate.passages[position] = size
        candidate.last = position
        candidate.score += score
        if position >= self.headline_end > 0:
            self._distance += score

    def _note_text_under_headline(self, branch: Branch, position: int, size: int) -> None:
        if size < SHORTEST_PASSAGE and branch.kind <= element_kinds.PLAIN:
            branch.items += self._is_listed(position)
        if position < self._post and (size >= _SHORTEST_POST or self._is_sentence(position)):
            self._post = position

    def is_list(self, branch: Branch) -> bool:
        """Whether it has little else than short items, such as a recipe's ingredients."""
        is_dense = self._size_of(branch) <= _LONGEST_ITEM * branch.items
        return branch.is_ingredient or (branch.items >= _FEWEST_ITEMS and is_dense)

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
            items = 0 if self._has_headline(outer) else outer.parent.items - root.items
            is_beside = is_beside or items >= _FEWEST_ITEMS
            outer = outer.parent
            is_body = outer.own_kind == element_kinds.BODY
            is_near = not has_met_body and (is_beside or is_body)
            has_met_body = has_met_body or is_body
            gain = outer.trusted - root.trusted
            if gain > (0 if is_near else _LEAST_GAIN * root.trusted):
                added = self._size_of(outer) - self._size_of(root)
                added -= outer.clutter - root.clutter
                if gain + _ITEM_BONUS * items < _LEAST_DENSITY * added:
                    break
                root = outer
        return root

    def _has_headline(self, branch: Branch) -> bool:
        return self.index.contains(branch.node, self.headline)

    def _size_of(self, branch: Branch) -> float:
        """Short texts and links count here, as a wide element is known by its menus."""
        start = self.index.starts[branch.node]
        return self._size_before[self.index.ends[branch.node]] - self._size_before[start]


def _kind_of(branch: Branch) -> int:
    return max(branch.kind, element_kinds.TEASER) if branch.is_in_teaser else branch.kind
