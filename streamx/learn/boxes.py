"""A wrapper for each element of the sample pages, which caches the facts that learning needs."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from streamx import CData, Element, Node, Text
from streamx.content.vocabulary import (
    ADVERT_WORDS,
    NAVIGATION_WORDS,
    SCREEN_READER_CLASS,
    SIDE_WORDS,
    words_in,
)
from streamx.core.syntax.names import HTML_NAMESPACE
from streamx.learn.selector_candidates import Candidate, CandidateIndex, Rank

_DEEPEST = 80  # Deeper elements are treated as plain text, which bounds all recursion.
_SHAPE_DEPTH = 4
_UNREAD = {"script", "style", "template", "svg", "select", "textarea", "iframe", "noscript"}
_ADVERT_LABEL = re.compile(
    r"(?i)\W*(?:ad|advertisement|sponsored|promoted|anzeige|广告|廣告|推广)\W*"
)
_NAVIGATION_TAGS = {"nav", "aside", "footer"}
_NAVIGATION_OR_SIDE_WORDS = NAVIGATION_WORDS | SIDE_WORDS


class Box:
    def __init__(
        self, element: Element, parent: Box | None, page: int, index: CandidateIndex
    ) -> None:
        self.element = element
        self.parent = parent
        self.page = page
        self.tag: str = element.name
        self.attributes = dict(element.attrs)
        self.candidates: tuple[Candidate, ...] = index.of(element, self.attributes)
        self.depth: int = parent.depth + 1 if parent else 0
        # Whether the page is XML that holds data, and not XHTML.
        self.is_xml: bool = parent.is_xml if parent else element.namespace != HTML_NAMESPACE
        self.previous: Box | None = None
        self.children: list[Box] = []
        self.content: list[Box | str] = []
        self.size = 0  # The length of its text, with each text node stripped.
        if self.tag not in _UNREAD:
            for node in element.children:
                self._add(node, index)

    def _add(self, node: Node, index: CandidateIndex) -> None:
        if isinstance(node, Element) and self.depth < _DEEPEST:
            child = Box(node, self, self.page, index)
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
        """The children and direct text nodes that are not blank, in order."""
        return [p for p in self.content if (p.strip() if isinstance(p, str) else p.size)]

    @cached_property
    def lines(self) -> list[str]:
        """The text of each direct text node that is not blank."""
        return [collapsed(part) for part in self.parts if isinstance(part, str)]

    @cached_property
    def texts(self) -> list[str]:
        """The text of each descendant text node that is not blank."""
        lists = ([collapsed(p)] if isinstance(p, str) else p.texts for p in self.parts)
        return [text for texts in lists for text in texts]

    @cached_property
    def has_main_heading(self) -> bool:
        return self.tag == "h1" or any(child.has_main_heading for child in self.children)

    @cached_property
    def words(self) -> frozenset[str]:
        written = (candidate for candidate in self.candidates if candidate.rank != Rank.GENERATED)
        return frozenset(word for candidate in written for word in words_in(candidate.word))

    @cached_property
    def shape(self) -> frozenset[str]:
        """The tag paths and classes of its nearest descendants. Similar records share most."""
        found = {f"{child.tag}:{at}" for at, child in enumerate(self.children[:8])}
        level = [("", self)]
        for _ in range(_SHAPE_DEPTH):
            found.update(path + "/text" for path, box in level if box.own_text)
            level = [(f"{path}/{c.tag}", c) for path, box in level for c in box.children[:30]]
            found.update(path for path, _ in level)
            found.update(box.candidates[0].css for _, box in level if box.candidates)
        return frozenset(found)

    @cached_property
    def is_advert(self) -> bool:
        is_wrapper = self.has_main_heading or self.size > 1000  # As in `class=with-ads`.
        return not (self.words.isdisjoint(ADVERT_WORDS) or is_wrapper)

    @cached_property
    def is_classified(self) -> bool:
        """Whether it is a classified ad, and so a real record, with `ad-title` and `ad-price`."""
        return (
            len({box.candidates for box in self.walk() if box.is_advert and len(box.texts) == 1})
            > 1
        )

    @property
    def is_control(self) -> bool:
        """Whether it is a button, or text for screen readers only."""
        return self.tag == "button" or any(
            SCREEN_READER_CLASS.search(candidate.word) for candidate in self.candidates
        )

    @property
    def has_advert_label(self) -> bool:
        return self.size < 20 and _ADVERT_LABEL.fullmatch(self.own_text) is not None

    @cached_property
    def is_navigation(self) -> bool:
        """Whether its tag or class marks it as navigation, a footer, a side bar or the like."""
        if self.tag in ("html", "body", "main") or self.has_main_heading:
            return False
        is_banner = self.tag == "header" and self.parent is not None and self.parent.tag == "body"
        is_named = any(
            w in _NAVIGATION_OR_SIDE_WORDS or w.endswith(("nav", "footer")) for w in self.words
        )
        is_linking = is_named and any(
            box.tag == "a" for box in self.walk()
        )  # A cafe's menu has no links.
        return self.tag in _NAVIGATION_TAGS or is_banner or is_linking


def collapsed(text: str) -> str:
    return " ".join(text.split())


def wrap_run(parent: Box, run: Sequence[Box | str], index: CandidateIndex) -> Box:
    """Return a copy of `parent` that holds only `run`. This is a rule's `:scope` for a run."""
    copies = [part if isinstance(part, str) else copy.copy(part.element) for part in run]
    scope = Element(parent.tag, {"class": parent.attributes.get("class", "")}, copies)
    return Box(scope, parent.parent, parent.page, index)
