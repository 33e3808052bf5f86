"""Counting what a page is made of."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from streamx import Comment, Element, HandlerSet, Text, on_open, watch

from ._branch import Branch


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
    depths = Branch(0, lambda element, outer: outer + 1)

    def start() -> None:
        nonlocal page
        page = Stats()

    def count_element(element: Element) -> None:
        page.elements[element.name] += 1
        page.depth = max(page.depth, depths.visit(element.parent) + 1)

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
        depths.visit(None)
        emit(page)

    return HandlerSet(
        {
            ".startDocument": start,
            ".startElement": on_open(watch(count_element)),
            ".text": watch(count_text),
            ".cdata": watch(count_source),
            ".comment": watch(count_comment),
            ".endDocument": end,
        }
    )
