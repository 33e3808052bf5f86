"""Counting what a page is made of."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from streamx import Comment, Element, HandlerSet, Text, on_close, on_open, watch


@dataclass(slots=True)
class Stats:
    elements: Counter[str] = field(default_factory=Counter)  # By name, implied ones too.
    depth: int = 0  # Of the deepest element; the root's is 1.
    text_length: int = 0  # In characters, white space included.
    source_length: int = 0  # The same, of scripts and styles.
    comments: int = 0


def stats(emit: Callable[[Stats], object]) -> HandlerSet:
    """Call `emit` once, at the end of the page or after a `STOP`."""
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
    """Counts levels from the leaves up, since an element that a later set drops never closes."""

    def __init__(self) -> None:
        self._open: dict[Element, int] = {}  # With the levels found before it, beside it.
        self._levels = 0  # Found so far inside the innermost.
        self._unclosed: set[Element] = set()  # Those last taken for dropped.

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
