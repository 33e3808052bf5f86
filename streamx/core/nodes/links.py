"""Resolves a URL against the URL of its page and that page's `<base>`."""

import re
from functools import lru_cache

from streamx.core.base import lock
from streamx.core.base.urls import SCHEME, resolve_base, resolve_or_keep
from streamx.core.nodes.node import Element, Node
from streamx.core.records import late_tags
from streamx.core.records.arena import DocumentInfo

_needs_no_base = re.compile(rf"(?i){SCHEME}://[^/\\]|(?:mailto|tel|javascript|data):").match
_resolve_base = lru_cache(maxsize=64)(resolve_base)


def resolve_link(url: str, node: Node, base_url: str | None = None) -> str:
    """Return the absolute form of `url`, which was found in `node`. Return an invalid URL as it is.

    As in a browser, `url` is resolved against the page's first `<base href>`, even one that comes
    later in the page. `base_url` is the page's own URL, by default the one that it was parsed with.

    >>> page = streamx.parse("<a href=b>x</a><base href=/a/>", base_url="https://example.org/")
    >>> link = page.select_one("a")
    >>> streamx.resolve_link(link["href"], link)
    'https://example.org/a/b'
    """
    if not isinstance(node, Node):
        raise TypeError(f"node must be a node, not {node!r:.60}. For a URL, use resolve_url.")
    is_base = isinstance(node, Element) and node.name == "base"
    view: Node = node
    view._acquire()
    try:
        info = view._arena.info
        if is_base:
            return resolve_or_keep(url, (info.base_url if base_url is None else base_url) or "")
        return resolve_in(info, url, base_url)
    finally:
        lock.release()


def resolve_in(info: DocumentInfo, url: str, base_url: str | None) -> str:
    page_url = (info.base_url if base_url is None else base_url) or ""
    href = None if _needs_no_base(url) else late_tags.base_href(info, url, page_url)
    return resolve_or_keep(url, page_url if href is None else _resolve_base(href, page_url))
