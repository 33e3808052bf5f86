"""The public form of the compiled layouts."""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal

from streamx.core.base.errors import HandlerError
from streamx.core.dispatch.feeds import Subscription
from streamx.core.dispatch.handler_set import HandlerSet
from streamx.core.layout.markdown import Markdown
from streamx.core.layout.plain_text import PlainText


def lay_out(
    write: Callable[[str], object],
    format: Literal["text", "markdown"] = "text",
    *,
    links: bool = True,
    images: bool = True,
    base_url: str | None = None,
) -> HandlerSet:
    """Return handlers that pass the page to `write` as plain text or Markdown, piece by piece.

    They run no Python for a node, and leave the page as it is. `links`, `images` and `base_url`
    are those of `Node.to_markdown`, and mean nothing for text.

    >>> pieces = []
    >>> _ = streamx.scan("<h1>Tea</h1><p><b>Green</b>", streamx.lay_out(pieces.append, "markdown"))
    >>> "".join(pieces)
    '# Tea\\n\\n**Green**\\n'
    """
    if not callable(write):
        raise HandlerError(f"write must be a function such as file.write, not {write!r:.80}.")
    if format not in ("text", "markdown"):
        raise ValueError(f"format must be 'text' or 'markdown', not {format!r:.80}.")
    make: Any = PlainText if format == "text" else partial(Markdown, links, images, base_url)
    subscription: Any = Subscription(make, write)
    return HandlerSet(subscription)
