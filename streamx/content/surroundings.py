"""Learning selectors for the boilerplate that a sample's pages have around their content."""

from collections import Counter
from collections.abc import Iterable, Iterator

from streamx import BLOCK_TAGS, Document, Element
from streamx.content.extraction import Extraction
from streamx.content.naming import containing, is_named, other_classes, place_of
from streamx.content.page_index import size_of
from streamx.content.sharing import Shared
from streamx.content.vocabulary import HOLDERS, TEXT_PARTS

_MOST_TRIES = 400  # Each try searches every page.
_DEEPEST_SEARCH = 10
_SHORTEST_QUOTE, _LONGEST_QUOTE = 20, 60
_SHORTEST_PARAGRAPH = 50  # A shorter text could also occur inside real content.


def selectors_around(extractions: list[Extraction], shared_lines: Shared, least: int) -> list[str]:
    """Return selectors that each match on `least` pages or more, and match no content on any.

    The search starts with the siblings of the content, and descends into the elements that no
    selector has matched so far.
    """
    frames = [_Frame(extraction, shared_lines) for extraction in extractions]
    verdicts: dict[str, bool] = {}
    dropped: set[Element] = set()
    for _ in range(_DEEPEST_SEARCH):
        proposals = [frame.proposals() for frame in frames]
        counts = Counter(proposal for of_page in proposals for proposal in of_page)
        for of_page in proposals:
            for (selector, text), element in of_page.items():
                is_new = selector not in verdicts and element not in dropped
                if is_new and counts[selector, text] >= least and len(verdicts) < _MOST_TRIES:
                    matches = _harmless_matches(selector, frames)
                    verdicts[selector] = bool(matches)
                    dropped.update(matches)
        for frame in frames:
            frame.descend(dropped)
    return [selector for selector, is_harmless in verdicts.items() if is_harmless]


class _Frame:
    """One page, divided into the elements that lead to its content and those around them."""

    def __init__(self, extraction: Extraction, shared_lines: Shared) -> None:
        self.document = extraction.page.document
        lines = extraction.kept(shared_lines)
        self._holders = {line.block.holder for line in lines}
        blocks = dict.fromkeys(line.block.element for line in lines)
        if blocks and extraction.title.headline is not None:
            blocks[extraction.title.headline] = None
        self._spine = _with_ancestors(blocks)
        self._in_lines = _inline_elements_of(blocks)
        self._level = self._children_of(list(self._spine))

    def has_content_in(self, element: Element) -> bool:
        return element in self._spine or element in self._in_lines

    def proposals(self) -> dict[tuple[str, str], Element]:
        """Return selectors to try, each with the text that other pages must have there too."""
        return {
            proposal: element
            for number, element in self._level
            for proposal in _proposals_for(element, number, element.parent in self._holders)
        }

    def descend(self, dropped: set[Element]) -> None:
        self._level = self._children_of([each for _, each in self._level if each not in dropped])

    def _children_of(self, parents: list[Element | Document]) -> list[tuple[int, Element]]:
        return [
            (number, child)
            for parent in parents
            for number, child in enumerate(parent.find_all(recursive=False), 1)
            if child.name != "head" and not self.has_content_in(child) and _text_of(child)
        ]


def _text_of(element: Element) -> str:
    return "" if element.name in ("script", "style", "template") else element.get_text().strip()


def _with_ancestors(elements: Iterable[Element | Document]) -> dict[Element | Document, None]:
    found: dict[Element | Document, None] = {}
    for element in elements:
        while element is not None and element not in found:
            found[element] = None
            element = element.parent
    return found


def _inline_elements_of(blocks: Iterable[Element | Document]) -> set[Element]:
    found: set[Element] = set()
    pending = list(blocks)
    while pending:
        children = pending.pop().find_all(recursive=False)
        inline = [
            child for child in children if child.name not in BLOCK_TAGS and child not in found
        ]
        found.update(inline)
        pending += inline
    return found


def _proposals_for(element: Element, number: int, is_in_text: bool) -> Iterator[tuple[str, str]]:
    place = place_of(element)
    # On another page, a list or a paragraph with the same names may be a part of the text.
    if not (is_in_text and element.name in TEXT_PARTS):
        if is_named(element):
            yield place, ""
        if classes := other_classes(element):
            yield place + classes, ""
    text = _text_of(element)
    test = containing(text[:_LONGEST_QUOTE])
    if element.name in TEXT_PARTS and size_of(text) >= _SHORTEST_PARAGRAPH:
        yield place + test, text
    elif element.name in HOLDERS and size_of(text) >= _SHORTEST_QUOTE:
        # With `:nth-child`, only this element is buffered until its text can be tested.
        yield f"{place}:nth-child({number}){test}", text


def _harmless_matches(selector: str, frames: list[_Frame]) -> list[Element]:
    """Return the selector's matches on all pages, or an empty list if any match holds content."""
    matches = []
    for frame in frames:
        found = frame.document.select(selector)
        if any(map(frame.has_content_in, found)):
            return []
        matches += found
    return matches
