"""The lines of a page's main text: those of the chosen element, and the lead that precedes them."""

from __future__ import annotations

from collections.abc import Container

from streamx.content import element_kinds, sentences, trimming
from streamx.content.branches import Branch
from streamx.content.line_reader import Line, LineReader
from streamx.content.locating import Ranking
from streamx.core.base import lock
from streamx.core.layout import boxes, display
from streamx.core.syntax import tags

_SHORTEST_LEAD = 50
_SHORTEST_UNNAMED_LEAD = 80
_LONGEST_LEAD = 1200
_MOST_LEAD_TEXTS = 150  # How many texts after the headline are searched for a lead.
_MOST_LEAD_BLOCKS = 8
_MOST_STEPS = 40
_COMPARED_LETTERS = 40


class MainText:
    """`titles` are left out. `descriptions` are the page's own summaries, which show its lead."""

    def __init__(self, ranking: Ranking, titles: Container[str], descriptions: list[str]) -> None:
        self._ranking = ranking
        self._titles = titles
        self._descriptions = descriptions
        self.index = self._ranking.index
        self.skipped: set[int] = set()  # The elements within `roots` that are left out.
        self.roots: list[int] = []  # The elements that the lines are from, in order.
        with lock.HELD:
            root = self._ranking.root()
            self.lines = trimming.trim(self._read(root))
            if self.lines and self._ranking.headline:
                self.lines = self._lead_before(self.lines[0]) + self.lines
            self.roots.append(root.node)

    def _read(self, root: Branch) -> list[Line]:
        lines = LineReader(self._ranking, root, self.skipped).read()
        return [line for line in lines if line.text not in self._titles]

    def _lead_before(self, first: Line) -> list[Line]:
        """Return the summary that stands between the headline and the first line, if any."""
        index = self.index
        position = self._ranking.headline_end
        end = min(first.start, position + _MOST_LEAD_TEXTS)
        found: list[Line] = []
        tries = 0
        while position < end and tries < _MOST_LEAD_BLOCKS:
            block = self._lead_block_at(position)
            position += 1
            if block is not None and index.ends[block.node] <= first.start:
                tries += 1
                position = index.ends[block.node]
                lines = [line for line in self._read(block) if self._is_lead(line, block)]
                if lines and not self._is_repeated(lines[0], found):
                    found += lines
                    self.roots.append(block.node)
        return found

    def _lead_block_at(self, position: int) -> Branch | None:
        """Return the block around a text, unless the text is short, a link, or in clutter."""
        index = self.index
        if index.links.items[position] or 2 * index.sizes.items[position] < _SHORTEST_LEAD:
            return None
        node = index.text_nodes.items[position]
        block = self._ranking.branches.at(index.arena.nodes[node].parent)
        if block.kind > element_kinds.TEASER or block.is_in_teaser:
            return None
        for _ in range(_MOST_STEPS):
            if block.parent is None or display.box_of(block.tag) >= boxes.BLOCK:
                break
            block = block.parent
        return block if index.starts[block.node] >= self._ranking.headline_end else None

    def _is_lead(self, line: Line, block: Branch) -> bool:
        if not _SHORTEST_LEAD <= line.size <= _LONGEST_LEAD or 2 * line.linked > line.size:
            return False
        start = line.text[:_COMPARED_LETTERS]
        for description in self._descriptions:
            if description.startswith(start):
                return True
        is_named = False
        outer = block
        for _ in range(_MOST_STEPS):
            if outer.parent is None or self.index.contains(outer.node, self._ranking.headline):
                break
            if outer.own_kind == element_kinds.INSET:
                return False
            is_named = is_named or outer.is_lead
            outer = outer.parent
        is_paragraph = block.tag == tags.P or line.block.is_heading
        return is_named or (
            is_paragraph
            and line.size >= _SHORTEST_UNNAMED_LEAD
            and sentences.is_sentence(line.text)
        )

    def _is_repeated(self, lead: Line, found: list[Line]) -> bool:
        """A summary is often a copy of the first paragraph, or is there again for small screens."""
        start = lead.text[:_COMPARED_LETTERS]
        return start in [line.text[:_COMPARED_LETTERS] for line in found + self.lines[:3]]
