"""The elements that lead to a page's prose. Most elements do not, and are never classified."""

from __future__ import annotations

from streamx.content import classifying, element_kinds, vocabulary
from streamx.content.classifying import Classifier
from streamx.content.page_index import PageIndex
from streamx.core.layout.int_stack import IntStack
from streamx.core.syntax import tags

_LONGEST_TEASER = 1200
_SHORTEST_LINKED_HEADLINE = 15
_MOST_WRAPPERS = 10  # Between a teaser and its heading.


class Branch:
    """An element with prose inside it, or the document. `Branches` makes these."""

    node: int
    tag: int
    parent: Branch | None
    own_kind: int  # By its own markup.
    kind: int  # With its ancestors' markup taken into account.
    path: int  # A hash that is equal for branches whose ancestors all look alike.
    is_lead: bool  # It is named as the summary of an article.
    is_in_teaser: bool  # It is in a short box with the headline of another page, and a link to it.
    holds_prose: bool
    _holder: Branch | None
    # The bytes of the page's own passages inside it: all of them, the same weighted by how far
    # their kind is trusted, and those in clutter.
    prose: float
    trusted: float
    clutter: float
    items: int  # How many of those passages are short items of a list.

    def holder(self) -> Branch:
        """Return the nearest branch, from this one upwards, that may hold a whole text."""
        return self if self._holder is None else self._holder


class Branches:
    def __init__(self, index: PageIndex, headline: int) -> None:
        self._index = index
        self._headline = headline
        self._classifier = Classifier(self._index.is_thread)
        self._pending = IntStack()
        self._teasers = _teasers_in(index, headline)
        self._by_node: list[Branch | None] = [None] * self._index.arena.count
        self.in_order: list[Branch] = []  # Parents come before their children.
        self.top = self._add(self._index.top, tags.UNKNOWN)

    def get(self, node: int) -> Branch | None:
        return self._by_node[node]

    def at(self, node: int) -> Branch:
        """Return the node's branch. Make it first, and its ancestors', if it has none."""
        branch = self._by_node[node]
        while branch is None:
            self._pending.push(node)
            node = self._index.arena.nodes[node].parent
            branch = self._by_node[node]
        while self._pending.size:
            branch = self._grow(branch, self._pending.pop())
        return branch

    def _add(self, node: int, tag: int) -> Branch:
        branch = Branch.__new__(Branch)
        branch.node = node
        branch.tag = tag
        branch.parent = branch._holder = None
        branch.own_kind = branch.kind = element_kinds.PLAIN
        branch.path = 0
        branch.items = 0
        branch.is_lead = branch.is_in_teaser = branch.holds_prose = False
        branch.prose = branch.trusted = branch.clutter = 0.0
        self._by_node[node] = branch
        self.in_order.append(branch)
        return branch

    def _grow(self, parent: Branch, element: int) -> Branch:
        tag = self._index.tag_of(element)
        branch = self._add(element, tag)
        branch.parent = parent
        if not classifying.roles_of(tag) & element_kinds.HOLDER:
            branch._holder = parent.holder()
        own = self._classifier.kind_of(self._index.arena, element, tag)
        has_headline = self._headline != 0 and self._index.contains(element, self._headline)
        if own > element_kinds.PLAIN and has_headline and tag != tags.HEADER:
            own = element_kinds.PLAIN  # A name like `page-and-sidebar` tells only a part of it.
        branch.own_kind = own
        if own == element_kinds.PLAIN:
            branch.kind = parent.kind
        elif own == element_kinds.BODY and parent.kind <= element_kinds.DOUBTFUL:
            branch.kind = element_kinds.BODY
        else:
            branch.kind = max(own, parent.kind)
        branch.is_lead = self._classifier.is_lead
        # Within the text, a linked heading starts an item of a guide, and is no teaser.
        may_be_teaser = len(self._teasers) > 0 and parent.kind != element_kinds.BODY
        branch.is_in_teaser = parent.is_in_teaser or (may_be_teaser and element in self._teasers)
        # The article with the headline is a text of its own, however much others look like it.
        is_apart = tag == tags.ARTICLE and (has_headline or not self._headline)
        look = element if is_apart else self._classifier.look
        branch.path = classifying.mixed(classifying.mixed(parent.path, 8 * tag + own), look)
        return branch


def _teasers_in(index: PageIndex, headline: int) -> set[int]:
    """Return the elements that have only another page's headline, a few lines and a link to it."""
    found = set()
    for at in range(index.headings.size):
        heading = index.headings.items[at]
        start = index.starts[heading]
        end = index.ends[heading]
        if _size_between(index, start, end) < _SHORTEST_LINKED_HEADLINE:
            continue
        box = heading
        for _ in range(_MOST_WRAPPERS):
            if box == index.top or index.ends[box] > end:
                break
            box = index.arena.nodes[box].parent
        is_short = _size_between(index, index.starts[box], index.ends[box]) <= _LONGEST_TEASER
        if is_short and box != index.top and not (headline and index.contains(box, headline)):
            is_linked = index.links.items[start] != 0 and index.links.items[end - 1] != 0
            if is_linked or _is_link_to_rest(index, index.ends[box] - 1):
                found.add(box)
    return found if len(found) > 1 else set()


def _is_link_to_rest(index: PageIndex, position: int) -> bool:
    if not index.links.items[position]:
        return False
    return vocabulary.READ_ON.match(index.text_at(position)) is not None


def _size_between(index: PageIndex, start: int, end: int) -> int:
    """Add up the sizes of these texts, but stop once they are too long for a teaser."""
    size = 0
    while start < end and size <= _LONGEST_TEASER:
        size += index.sizes.items[start]
        start += 1
    return size
