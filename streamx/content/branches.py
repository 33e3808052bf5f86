"""The elements that lead to a page's prose. Most elements do not, and are never classified."""

from __future__ import annotations

from streamx.content import classifying, element_kinds, teasers
from streamx.content.classifying import Classifier
from streamx.content.page_index import PageIndex
from streamx.core.layout.int_stack import IntStack
from streamx.core.syntax import tags


class Branch:
    """An element with prose inside it, or the document. `Branches` makes these."""

    node: int
    tag: int
    parent: Branch | None
    own_kind: int  # By its own markup.
    kind: int  # With its ancestors' markup taken into account.
    path: int  # A hash that is equal for branches whose ancestors all look alike.
    is_lead: bool  # It is named as the summary of an article.
    is_in_teaser: bool
    is_ingredient: bool  # It is in an element that is named as a recipe's ingredients.
    # Whether it is in the `article`, or the `main`, that has the headline.
    is_in_article: bool
    is_in_main: bool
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
    def __init__(self, index: PageIndex, headline: int, words_for_posts: int) -> None:
        self._index = index
        self._headline = headline
        self._classifier = Classifier(words_for_posts)
        self._pending = IntStack()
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
        branch.is_ingredient = branch.is_in_article = branch.is_in_main = False
        branch.prose = branch.trusted = branch.clutter = 0.0
        self._by_node[node] = branch
        self.in_order.append(branch)
        return branch

    def _grow(self, parent: Branch, element: int) -> Branch:
        tag = self._index.tag_of(element)
        branch = self._add(element, tag)
        branch.parent = parent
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
        branch.is_ingredient = parent.is_ingredient or self._classifier.is_ingredient
        branch.is_in_teaser = parent.is_in_teaser or self._is_teaser(branch, parent)
        is_teaser = branch.is_in_teaser and not parent.is_in_teaser
        if not (is_teaser or classifying.roles_of(tag) & element_kinds.HOLDER):
            branch._holder = parent.holder()
        branch.is_in_article = parent.is_in_article or (tag == tags.ARTICLE and has_headline)
        branch.is_in_main = parent.is_in_main or (tag == tags.MAIN and has_headline)
        # The article with the headline is a text of its own, however much others look like it.
        is_apart = tag == tags.ARTICLE and (has_headline or not self._headline)
        look = element if is_apart else self._classifier.look + is_teaser
        branch.path = classifying.mixed(classifying.mixed(parent.path, 8 * tag + own), look)
        return branch

    def _is_teaser(self, branch: Branch, parent: Branch) -> bool:
        """In an article, a linked heading usually starts an item of a guide, and not a teaser.

        Clutter is not tested, because it is left out in either case.
        """
        if parent.kind == element_kinds.BODY or branch.kind >= element_kinds.CLUTTER:
            return False
        if not teasers.is_teaser_at(self._index, branch.node, self._headline):
            return False
        if not parent.is_in_article or branch.tag == tags.ARTICLE:
            return True
        return teasers.ends_in_link_to_rest(self._index, branch.node)
