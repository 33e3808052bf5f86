"""A page as Markdown."""

from collections.abc import Callable

from streamx import HandlerSet, lay_out

from ._base import AWAITING_BASE


def markdown(
    write: Callable[[str], object],
    base_url: str | None = None,
    *,
    links: bool = True,
    images: bool = True,
) -> HandlerSet:
    """Pass the page to `write` as CommonMark with GitHub's tables, piece by piece.

    URLs are resolved against `base_url`, by default that of the call, and against the first
    `<base href>`. `links=False` keeps only the text of links, and `images=False` leaves images out.

    >>> _ = streamx.scan("<h1>Tea", streamx.handlers.markdown(lambda s: print(s, end="")))
    # Tea
    """
    layout = lay_out(write, "markdown", links=links, images=images, base_url=base_url)
    return HandlerSet([AWAITING_BASE, layout]) if links or images else layout
