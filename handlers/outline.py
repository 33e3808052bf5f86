"""Collecting a page's headings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from streamx import Element, HandlerSet, watch

from ._region import templates
from ._words import line_of
from .visible import HEADINGS


@dataclass(frozen=True, slots=True)
class Heading:
    level: int  # 1 for `h1`.
    text: str
    id: str | None = None  # To link to it: its own, or that of the first anchor inside it.


def outline(emit: Callable[[Heading], object]) -> HandlerSet:
    """Call `emit` for each heading that has text."""
    inert = templates()

    def report(level: int, heading: Element) -> None:
        text = line_of(heading)
        if text and heading not in inert:
            anchor = heading if heading.get("id") else heading.select_one("[id], a[name]")
            target = None if anchor is None else anchor.get("id") or anchor.get("name")
            emit(Heading(level, text, target))

    handlers = {name: watch(partial(report, int(name[1]))) for name in sorted(HEADINGS)}
    return HandlerSet([inert.handlers, handlers])
