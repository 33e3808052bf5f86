"""The lines of the chosen element, without the parts that its markup shows to be boilerplate."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from streamx.content import classifying, element_kinds, page_index
from streamx.content.branches import Branch
from streamx.content.classifying import Classifier
from streamx.content.locating import Ranking
from streamx.content.page_index import PageIndex
from streamx.core.layout import boxes, display
from streamx.core.layout.line_layout import LineLayout
from streamx.core.records import content
from streamx.core.records.arena import Arena
from streamx.core.syntax import tags

_MAIN_SHARE = 0.4  # An element with this much of the prose is content, whatever it is called.
_LONGEST_NAME = 60


class Block:
    """A block element, with what it inherits from the blocks around it."""

    index: PageIndex
    node: int
    tag_id: int
    holder_node: int  # The nearest element that may hold a whole text.
    kind: int
    is_heading: bool
    is_in_flow: bool  # Its holder has the text's own paragraphs.
    is_in_list: bool  # It is in a list of short items, such as ingredients.
    is_ingredient: bool  # That list is named as a recipe's ingredients.
    is_verbatim: bool  # It is in a table, a quotation or code, where a line need not be prose.
    keeps_space: bool

    @property
    def element(self) -> Any:
        return self.index.view(self.node)

    @property
    def holder(self) -> Any:
        return self.index.view(self.holder_node)

    @property
    def tag(self) -> str:
        return "" if self.node == self.index.top else str(self.element.name)


class Line:
    text: str
    size: int  # In bytes.
    linked: int  # How much of `size` is in links.
    block: Block
    start: int  # The position of its first text node.
    end: int  # The position after its last one.

    @property
    def place(self) -> str:
        """Where the line is. It names no class, as an advertisement has new ones on every page."""
        return f"{self.block.tag} {'in' if self.block.is_in_flow else 'beside'} the text"

    def pages_among(self, places: Mapping[str, int]) -> int:
        return places.get(self.place, 0)


class LineReader(LineLayout):
    """Lays out one element. It adds the elements that it leaves out to `skipped`."""

    def __init__(self, ranking: Ranking, root: Branch, skipped: set[int]) -> None:
        self._ranking = ranking
        self._branch = root
        LineLayout.__init__(self, self._branch.node)
        self._index = self._ranking.index
        self._root = self._branch.node
        self._skipped = skipped
        self._classifier = Classifier(self._ranking.words_for_posts)
        self._main_size = _MAIN_SHARE * self._branch.prose
        self._flow: set[int] = set()
        self._chosen: set[int] = set()  # These won in spite of their names, as a forum's posts do.
        for holder in self._ranking.best.holders:
            self._choose(holder)
        self._blocks: dict[int, Block] = {}
        block = self._add_block(self._root, self._branch.tag, self._root)
        block.is_verbatim = block.keeps_space = False

    def _choose(self, holder: Branch) -> None:
        nodes = self._index.arena.nodes
        node = holder.node
        self._flow.add(node)
        if holder.tag in (tags.TD, tags.TH):
            self._flow.add(nodes[node].parent)
        while node and node not in self._chosen:
            self._chosen.add(node)
            node = nodes[node].parent

    def read(self) -> list[Line]:
        self.lay_out(self._index.arena, self._root, None)
        self.end_line(False)
        lines = []
        for text, link_text, block, first, last in self.lines:
            line = Line.__new__(Line)
            line.text = text
            line.size = page_index.size_of(text)
            line.linked = page_index.size_of(link_text)
            line.block = self._blocks[block]
            line.start = self._index.starts[first]
            line.end = self._index.ends[last]
            lines.append(line)
        return lines

    def _open(self, arena: Arena, element: int) -> bool:
        tag = display.tag_of(arena, element, True)
        box = display.box_of(tag)
        if element != self._root:
            kind = self._kind_of(arena, element, tag)
            if kind >= element_kinds.TEASER:
                self._skipped.add(element)
                if box >= boxes.BREAK and tag not in (tags.TEXTAREA, tags.OPTION):
                    self._enter_box(arena, element, tag, min(box, boxes.BLOCK))
                    self._close()  # The words on either side stay apart, and so do columns.
                return False
            if box >= boxes.BLOCK:
                self._nest_block(element, tag, box, kind)
        self._enter_box(arena, element, tag, box)
        return True

    def _kind_of(self, arena: Arena, element: int, tag: int) -> int:
        """Return the element's kind. Clutter that is part of a sentence or a table is plain."""
        if element == self._ranking.headline or classifying.is_machinery(tag):
            return element_kinds.HIDDEN
        if not arena.nodes[element].first and tag != tags.IMG:
            return element_kinds.PLAIN
        branch = self._ranking.branches.get(element)
        if branch is None:
            kind = self._classifier.kind_of(arena, element, tag)
        else:
            kind = branch.own_kind
            if branch.is_in_teaser and self._follows_text(element):
                return element_kinds.HIDDEN
            if kind != element_kinds.PLAIN and (
                branch.prose > self._main_size or element in self._chosen
            ):
                return element_kinds.PLAIN
        is_clutter = element_kinds.TEASER <= kind < element_kinds.HIDDEN
        return element_kinds.PLAIN if is_clutter and self._is_in_text(arena, element, tag) else kind

    def _follows_text(self, element: int) -> bool:
        """On a page of nothing but teasers, they are the text, and none follows it."""
        best = self._ranking.best
        return best.kind < element_kinds.TEASER and self._index.starts[element] > best.last

    def _is_in_text(self, arena: Arena, element: int, tag: int) -> bool:
        """Whether it is a comment in code, a column of authors or a name in a sentence."""
        outer = self._blocks[self._block]
        if tag == tags.BUTTON:
            return False
        if outer.keeps_space or outer.tag_id == tags.TR or tag == tags.TR:
            return True
        if display.box_of(tag) >= boxes.BLOCK:
            return outer.tag_id == tags.BLOCKQUOTE
        before = arena.child_before(arena.nodes[element].parent, element)
        if not (self._index.has_words(before) or self._index.has_words(arena.nodes[element].next)):
            return False
        texts = self._index.ends[element] - self._index.starts[element]
        return texts < _LONGEST_NAME and len(content.text_of(arena, element)) < _LONGEST_NAME

    def _nest_block(self, element: int, tag: int, box: int, kind: int) -> None:
        outer = self._blocks[self._block]
        roles = classifying.roles_of(tag)
        is_part = roles & element_kinds.TEXT_PART != 0
        block = self._add_block(element, tag, outer.holder_node if is_part else element)
        block.kind = max(kind, outer.kind)
        branch = self._ranking.branches.get(element)
        block.is_in_list = outer.is_in_list or (
            branch is not None and self._ranking.is_list(branch)
        )
        block.is_ingredient = outer.is_ingredient or (branch is not None and branch.is_ingredient)
        block.is_verbatim = outer.is_verbatim or roles & element_kinds.VERBATIM != 0
        block.keeps_space = outer.keeps_space or box == boxes.PREFORMATTED

    def _add_block(self, node: int, tag: int, holder: int) -> Block:
        block = self._blocks[node] = Block.__new__(Block)
        block.index = self._index
        block.node = node
        block.tag_id = tag
        block.holder_node = holder
        block.kind = element_kinds.PLAIN
        block.is_heading = display.box_of(tag) == boxes.HEADING
        block.is_in_list = block.is_ingredient = False
        block.is_in_flow = holder in self._flow
        return block
