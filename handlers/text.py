"""A page as readable plain text."""

from collections.abc import Callable

from streamx import HandlerSet, lay_out


def text(write: Callable[[str], object]) -> HandlerSet:
    """Pass the page's text to `write`, piece by piece.

    Blocks are lines, list items get markers, tabs separate cells, and `pre` is kept as it is.

    >>> _ = streamx.scan("<ol><li>Boil<li>Pour", streamx.handlers.text(lambda s: print(s, end="")))
    1. Boil
    2. Pour
    """
    return lay_out(write, "text")
