"""Collecting a page's headings."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from streamx import Element, HandlerSet, watch

from ._region import templates
from .visible import HEADINGS, line_of


@dataclass(frozen=True, slots=True)
class Heading:
    """A heading that `outline` found.

    `level` is 1 for `h1`. `id` is the fragment that links to the heading: its own id, or that of
    the first anchor inside it.

    >>> _ = streamx.scan("<h2><a name=tea>Tea</a></h2>", streamx.handlers.outline(print))
    Heading(level=2, text='Tea', id='tea')
    """

    level: int
    text: str
    id: str | None = None


def outline(emit: Callable[[Heading], object]) -> HandlerSet:
    """Call `emit` with a `Heading` for each heading that has text.

    >>> _ = streamx.scan("<h1>Tea</h1><h2 id=green>Green</h2>", streamx.handlers.outline(print))
    Heading(level=1, text='Tea', id=None)
    Heading(level=2, text='Green', id='green')
    """
    inert = templates()

    def report(level: int, heading: Element) -> None:
        text = line_of(heading)
        if text and heading not in inert:
            anchor = heading if heading.get("id") else heading.select_one("[id], a[name]")
            target = None if anchor is None else anchor.get("id") or anchor.get("name")
            emit(Heading(level, text, target))

    handlers = {name: watch(partial(report, int(name[1]))) for name in sorted(HEADINGS)}
    return HandlerSet([inert.handlers, handlers])
