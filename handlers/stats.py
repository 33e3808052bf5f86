"""Counting what a page is made of."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from streamx import Comment, Element, HandlerSet, Text, on_close, on_open, watch


@dataclass(slots=True)
class Stats:
    """The counts that `stats` makes of a page's elements, depth, text and comments.

    >>> found = []
    >>> _ = streamx.scan("<p>Tea<p>Cake", streamx.handlers.stats(found.append))
    >>> found[0].elements["p"]
    2
    """

    elements: Counter[str] = field(default_factory=Counter)  # By tag name, implied ones included.
    depth: int = 0  # That of the deepest element. The root has depth 1.
    text_length: int = 0  # In characters, white space included.
    source_length: int = 0  # The characters in scripts and styles.
    comments: int = 0


def stats(emit: Callable[[Stats], object]) -> HandlerSet:
    """Call `emit` once with a `Stats`, at the end of the page or after a `STOP`.

    >>> found = []
    >>> _ = streamx.scan("<p>Tea<!-- new -->", streamx.handlers.stats(found.append))
    >>> found[0].depth, found[0].text_length, found[0].comments
    (3, 3, 1)
    """
    page = Stats()
    depth = _Depth()

    def start() -> None:
        nonlocal page, depth
        page, depth = Stats(), _Depth()

    def count_element(element: Element) -> None:
        page.elements[element.name] += 1
        depth.open(element)

    def count_text(node: Text) -> None:
        page.text_length += len(node.data)

    def count_source(node: Text) -> None:
        if node.parent.name in ("script", "style"):
            page.source_length += len(node.data)
        else:  # XML's CDATA.
            count_text(node)

    def count_comment(node: Comment) -> None:
        page.comments += 1

    def end() -> None:
        page.depth = depth.finish()
        emit(page)

    handlers = {
        ".startDocument": start,
        ".startElement": on_open(watch(count_element)),
        ".text": watch(count_text),
        ".cdata": watch(count_source),
        ".comment": watch(count_comment),
        ".endDocument": end,
    }
    return HandlerSet([handlers, on_close(lambda element: depth.close(element))])


class _Depth:
    """Measures the tree's depth from the leaves up.

    A counter of open elements would not do, because an element that a later set drops never closes.
    """

    def __init__(self) -> None:
        # Each open element, with the height of its tallest earlier sibling.
        self._open: dict[Element, int] = {}
        self._levels = 0  # The height so far of the innermost open element's content.
        self._unclosed: set[Element] = set()  # The elements most recently assumed dropped.

    def open(self, element: Element) -> None:
        self._open[element] = self._levels
        self._levels = 0

    def close(self, element: Element) -> None:
        if element not in self._open:
            self._levels += element in self._unclosed  # Not dropped, but moved by a late repair.
            return
        inner, before = self._open.popitem()
        if inner is not element:
            self._unclosed = set()
        while inner is not element:
            self._unclosed.add(inner)
            self._levels = max(self._levels, before, 1)
            inner, before = self._open.popitem()
        self._levels = max(self._levels + 1, before)

    def finish(self) -> int:
        for element in reversed(list(self._open)):  # After a `STOP`.
            self.close(element)
        return self._levels
