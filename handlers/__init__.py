"""Ready-made handler sets. They use the public interface alone, so each is an example to copy.

They combine in a list: `streamx.scan(page, [prune("nav"), links(print)])`. A set can be used
again, by one parse at a time.
"""

from .absolute_urls import absolute_urls
from .declutter import declutter
from .links import Link, links
from .markdown import markdown
from .metadata import Metadata, metadata
from .outline import Heading, outline
from .prune import prune
from .slim import slim
from .stats import Stats, stats
from .tables import Row, tables
from .text import text

__all__ = [
    "Heading",
    "Link",
    "Metadata",
    "Row",
    "Stats",
    "absolute_urls",
    "declutter",
    "links",
    "markdown",
    "metadata",
    "outline",
    "prune",
    "slim",
    "stats",
    "tables",
    "text",
]
