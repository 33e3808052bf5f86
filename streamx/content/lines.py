"""The lines of text in the chosen element, without the parts whose markup gives them away."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from streamx import CData, Document, Element, Text
from streamx.content.locating import Ranking
from streamx.content.markup import (
    BLOCKS,
    CELLS,
    CLUTTER,
    HIDDEN,
    PLAIN,
    PREFORMATTED,
    TEXT_PARTS,
    kind_of,
    size_of,
)
from streamx.content.page import with_ancestors
from streamx.content.vocabulary import HEADINGS

_CELL_END = "\0"  # The parser leaves none in a text.
_MAIN_SHARE = 0.4  # An element with this much of the prose is content, whatever it is called.
_LONGEST_NAME = 60
_VERBATIM = PREFORMATTED | {"blockquote", "table"}


@dataclass(slots=True)
class Box:
    """A block, with what it has from the blocks around it."""

    element: Element | Document
    tag: str
    holder: Element | Document
    is_in_flow: bool  # Its holder has the text's own paragraphs.
    kind: int = PLAIN
    is_verbatim: bool = False  # In a table, a quotation or code, where a line need not be prose.
    keeps_space: bool = False


@dataclass(slots=True)
class Line:
    text: str
    size: int
    linked: int  # How much of `size` is in links.
    box: Box

    @property
    def place(self) -> str:
        """It leaves names out, as an advertisement has a new class on every page."""
        return f"{self.box.tag} {'in' if self.box.is_in_flow else 'beside'} the text"

    def pages_among(self, places: Mapping[str, int]) -> int:
        return places.get(self.place, 0)


class LineReader:
    def __init__(self, ranking: Ranking) -> None:
        root = ranking.best.root(ranking.shared)
        holders = {holder.element for holder in ranking.best.holders}
        self._flow = holders | {cell.parent for cell in holders if cell.name in CELLS}
        self.lines: list[Line] = []
        self._known = ranking.branches.known
        self._headline = ranking.title.headline
        # These won in spite of their names, as the posts of a forum do.
        self._chosen = with_ancestors(holders)
        self._main_size = _MAIN_SHARE * root.prose
        self._box = Box(root.element, root.tag, root.element, root.element in self._flow)
        self._pieces: list[str] = []
        self._open_links = self._linked = 0
        # Nodes, and what ends an element: the box to go back to, a cell's end, or None for a link.
        self._pending: list[Any] = root.element.children[::-1]
        self._read()

    def _read(self) -> None:
        pending, pieces = self._pending, self._pieces
        while pending:
            node = pending.pop()
            sort = type(node)
            if sort is Text or sort is CData:
                text = node.data
                if pieces or not text.isspace() or self._box.keeps_space:
                    pieces.append(text)
                    if self._open_links:
                        self._linked += size_of(" ".join(text.split()))
            elif sort is Element:
                self._open(node)
            elif sort is Box:
                if pieces:
                    self._end_line()
                self._box = node
            elif node is None:
                self._open_links -= 1
            else:
                pieces.append(node)
        self._end_line()

    def _open(self, element: Element) -> None:
        tag = element.name
        box, pending = self._box, self._pending
        is_block = tag in BLOCKS
        if tag == "br" and (box.keeps_space or box.tag == "tr"):
            self._pieces.append("\n")
        elif (is_block or tag == "br") and self._pieces:
            self._end_line()
        elif tag in CELLS:
            pending.append(_CELL_END)
        children = element.children
        if not children or element is self._headline:
            return
        branch = self._known.get(element)
        if branch is None:
            kind = kind_of(element, tag, element.get("class"))
        else:
            is_main = branch.prose > self._main_size or element in self._chosen
            kind = PLAIN if is_main else branch.own_kind
        if kind >= CLUTTER:
            if kind == HIDDEN or not self._is_part_of_text(element, tag):
                return
            kind = PLAIN
        if is_block:
            pending.append(box)
            holder = box.holder if tag in TEXT_PARTS else element
            self._box = Box(
                element,
                tag,
                holder,
                holder in self._flow,
                kind if kind > box.kind else box.kind,
                box.is_verbatim or tag in _VERBATIM,
                box.keeps_space or tag in PREFORMATTED,
            )
        elif tag == "a" and _leads_away(element, box):
            self._open_links += 1
            pending.append(None)
        children.reverse()
        pending += children

    def _is_part_of_text(self, element: Element, tag: str) -> bool:
        """A comment in code, a column of authors or a name in a sentence is no clutter."""
        if tag == "button":
            return False
        if self._box.keeps_space or self._box.tag == "tr" or tag == "tr":
            return True
        if tag in BLOCKS:
            return self._box.tag == "blockquote"
        beside = (element.previous_sibling, element.next_sibling)
        is_in_sentence = any(isinstance(node, Text) and node.data.strip() for node in beside)
        return is_in_sentence and len(element.text) < _LONGEST_NAME

    def _end_line(self) -> None:
        text = "".join(self._pieces)
        if self._box.keeps_space:
            text = text.replace(_CELL_END, "\t").rstrip().lstrip("\n")
        elif _CELL_END in text:
            text = "\t".join(" ".join(cell.split()) for cell in text.split(_CELL_END)).rstrip()
        elif "  " in text or not text.isprintable():
            text = " ".join(text.split())
        else:
            text = text.strip()
        if text.strip("\u200b\ufeff"):
            self.lines.append(Line(text, size_of(text), self._linked, self._box))
        self._pieces.clear()
        self._linked = 0


def _leads_away(anchor: Element, box: Box) -> bool:
    """A manual's headings link to themselves."""
    target = anchor.get("href")
    return target is not None and not (box.tag in HEADINGS and "#" in target)
