"""The pages' elements, each with what learning asks of it again and again."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from streamx import CData, Element, Node, Text
from streamx.learn.selector_candidates import Mark, Marks, Rank, words_in

HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})

_DEEPEST = 80  # An element below this counts as its text, which also bounds all recursion.
_SHAPE_DEPTH = 4
_UNREAD = {"script", "style", "template", "svg", "select", "textarea", "iframe", "noscript"}
_ADVERT_WORDS = {
    "ad", "ads", "adv", "advert", "adverts", "advertisement", "advertising", "adsbygoogle",
    "sponsor", "sponsored", "promo", "promoted", "guanggao",
}  # fmt: skip
_ADVERT_LABEL = re.compile(
    r"(?i)\W*(?:ad|advertisement|sponsored|promoted|anzeige|广告|廣告|推广)\W*"
)
_SPOKEN = re.compile(r"sr-only|screen-(?:reader|only)|visually-?hidden")
_MARGIN_TAGS = {"nav", "aside", "footer"}
_MARGIN_WORDS = {
    "nav", "navbar", "navigation", "menu", "menuitem", "footer", "foot", "sidebar", "side", "aside",
    "breadcrumb", "breadcrumbs", "crumbs", "pagination", "pager", "share", "social", "related",
    "recommended", "recommend", "similar", "contentinfo", "complementary", "dropdown", "toc",
    "cookie", "modal", "masthead",
}  # fmt: skip


class Box:
    def __init__(self, element: Element, parent: Box | None, page: int, marks: Marks) -> None:
        self.element = element
        self.parent = parent
        self.page = page
        self.tag: str = element.name
        self.attributes = dict(element.attrs)
        self.marks: tuple[Mark, ...] = marks.of(element, self.attributes)
        self.depth: int = parent.depth + 1 if parent else 0
        self.previous: Box | None = None
        self.children: list[Box] = []
        self.content: list[Box | str] = []
        self.size = 0  # Of its text, without white space at the ends of each part.
        if self.tag not in _UNREAD:
            for node in element.children:
                self._add(node, marks)

    def _add(self, node: Node, marks: Marks) -> None:
        if isinstance(node, Element) and self.depth < _DEEPEST:
            child = Box(node, self, self.page, marks)
            child.previous = self.children[-1] if self.children else None
            self.children.append(child)
            self.content.append(child)
            self.size += child.size
        elif isinstance(node, Element | Text | CData):
            self.content.append(node.text)
            self.size += len(node.text.strip())

    def walk(self) -> Iterator[Box]:
        pending = [self]
        while pending:
            box = pending.pop()
            yield box
            pending += reversed(box.children)

    def ancestors(self) -> Iterator[Box]:
        box = self.parent
        while box is not None:
            yield box
            box = box.parent

    @cached_property
    def text(self) -> str:
        return self.element.readable_text(collapse=True) if self.size else ""

    @cached_property
    def own_text(self) -> str:
        return self.element.readable_text(collapse=True, recursive=False) if self.lines else ""

    @cached_property
    def parts(self) -> list[Box | str]:
        """The children and loose texts that have text."""
        return [p for p in self.content if (p.strip() if isinstance(p, str) else p.size)]

    @cached_property
    def lines(self) -> list[str]:
        """Each text node of its own that is not blank."""
        return [collapsed(part) for part in self.parts if isinstance(part, str)]

    @cached_property
    def texts(self) -> list[str]:
        """Each text node inside that is not blank."""
        lists = ([collapsed(p)] if isinstance(p, str) else p.texts for p in self.parts)
        return [text for texts in lists for text in texts]

    @cached_property
    def has_main_heading(self) -> bool:
        return self.tag == "h1" or any(child.has_main_heading for child in self.children)

    @cached_property
    def words(self) -> frozenset[str]:
        written = (mark for mark in self.marks if mark.rank != Rank.GENERATED)
        return frozenset(word for mark in written for word in words_in(mark.word))

    @cached_property
    def shape(self) -> frozenset[str]:
        """The paths and marks just inside it. Elements of one template share most of them."""
        found = {f"{child.tag}:{at}" for at, child in enumerate(self.children[:8])}
        level = [("", self)]
        for _ in range(_SHAPE_DEPTH):
            found.update(path + "/text" for path, box in level if box.own_text)
            level = [(f"{path}/{c.tag}", c) for path, box in level for c in box.children[:30]]
            found.update(path for path, _ in level)
            found.update(box.marks[0].css for _, box in level if box.marks)
        return frozenset(found)

    @cached_property
    def is_advert(self) -> bool:
        is_wrapper = self.has_main_heading or self.size > 1000  # As in `class=with-ads`.
        return not (self.words.isdisjoint(_ADVERT_WORDS) or is_wrapper)

    @cached_property
    def is_classified(self) -> bool:
        """Whether it is what a site of small ads lists: `ad-title`, `ad-price` and so on."""
        return len({box.marks for box in self.walk() if box.is_advert and len(box.texts) == 1}) > 1

    @property
    def is_control(self) -> bool:
        """Whether it is a button, or words that only a screen reader says."""
        return self.tag == "button" or any(_SPOKEN.search(mark.word) for mark in self.marks)

    @property
    def says_advert(self) -> bool:
        return self.size < 20 and _ADVERT_LABEL.fullmatch(self.own_text) is not None

    @cached_property
    def is_margin(self) -> bool:
        """Whether it says that it is navigation, a footer or the like."""
        if self.tag in ("html", "body", "main") or self.has_main_heading:
            return False
        is_banner = self.tag == "header" and self.parent is not None and self.parent.tag == "body"
        is_named = any(w in _MARGIN_WORDS or w.endswith(("nav", "footer")) for w in self.words)
        is_linking = is_named and any(box.tag == "a" for box in self.walk())  # Not a cafe's menu.
        return self.tag in _MARGIN_TAGS or is_banner or is_linking


def collapsed(text: str) -> str:
    return " ".join(text.split())


def wrap_run(parent: Box, run: Sequence[Box | str], marks: Marks) -> Box:
    """Return what a rule's `:scope` is for a run of siblings: their parent, with only them."""
    copies = [part if isinstance(part, str) else copy.copy(part.element) for part in run]
    scope = Element(parent.tag, {"class": parent.attributes.get("class", "")}, copies)
    return Box(scope, parent.parent, parent.page, marks)
