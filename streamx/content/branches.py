"""The elements that lead to a page's prose. Most elements do not, and are never looked at."""

from __future__ import annotations

from streamx import Document, Element
from streamx.content.markup import BODY, DOUBTFUL, HOLDERS, PLAIN, is_link, kind_of
from streamx.content.page import ParsedPage


class Branch:
    __slots__ = (
        "_holder", "clutter", "element", "holds_prose", "is_link", "kind", "own_kind", "parent",
        "path", "prose", "tag", "trusted",
    )  # fmt: skip

    def __init__(self, element: Element | Document, tag: str, parent: Branch | None) -> None:
        self.element = element
        self.tag = tag
        self.parent = parent
        self.own_kind = self.kind = PLAIN  # `kind` takes the ancestors' into account.
        self.is_link = self.holds_prose = False
        self.path = 0  # Equal for branches whose ancestors all look alike.
        self._holder = None if parent is None or tag in HOLDERS else parent.holder
        # The bytes of the page's own passages at or below it: all of them, the same weighed by
        # their kind, and those in clutter.
        self.prose = self.trusted = self.clutter = 0.0

    @property
    def holder(self) -> Branch:
        return self._holder or self


class Branches:
    def __init__(self, page: ParsedPage, headline: Element | None) -> None:
        self.top = Branch(page.document, "", None)
        self.known: dict[Element | Document, Branch] = {page.document: self.top}  # Parents first.
        self._paths: dict[tuple[object, ...], int] = {}
        self._around_headline = set() if headline is None else set(headline.parents)

    def at(self, element: Element) -> Branch:
        known = self.known
        new = []
        while element not in known:
            new.append(element)
            element = element.parent
        branch = known[element]
        for element in reversed(new):
            branch = known[element] = self._grow(branch, element)
        return branch

    def _grow(self, parent: Branch, element: Element) -> Branch:
        tag = element.name
        classes = element.get("class")
        branch = Branch(element, tag, parent)
        own = kind_of(element, tag, classes)
        if own > PLAIN and tag != "header" and element in self._around_headline:
            own = PLAIN  # Its name, such as `page-and-sidebar`, tells only a part of what it holds.
        kind = parent.kind
        if own != PLAIN:
            branch.own_kind = own
            kind = BODY if own == BODY and kind <= DOUBTFUL else max(own, kind)
        branch.kind = kind
        branch.is_link = parent.is_link or (tag == "a" and is_link(element))
        # Two articles are two texts, however alike they look.
        look = element if tag == "article" else classes and classes.partition(" ")[0]
        branch.path = self._paths.setdefault((parent.path, tag, look, own), len(self._paths) + 1)
        return branch
