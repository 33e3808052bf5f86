"""What `LinkReader` makes of a link."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Link:
    """A link that `handlers.links` or a `LinkReader` found.

    `url` is resolved. `text` is what a reader sees, on one line; for an `area` it is the `alt`.
    `rel` has the words of that attribute, in lower case.

    >>> _ = streamx.scan("<a href=/tea rel=Next>Tea</a>", streamx.handlers.links(print))
    Link(url='/tea', text='Tea', rel=('next',))
    """

    url: str
    text: str
    rel: tuple[str, ...] = ()
