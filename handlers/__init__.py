"""Ready-made handler sets. They use the public interface alone, so each is an example to copy.

They combine in a list: `streamx.scan(page, [prune("nav"), links(print)])`.
"""

from .links import Link, links
from .prune import prune
from .tables import Row, tables

__all__ = ["Link", "Row", "links", "prune", "tables"]
