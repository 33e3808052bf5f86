"""Resolves the URLs that were found in a node."""

from streamx.core.base import buffer, lock, memory
from streamx.core.nodes.node import Element, Node
from streamx.core.records import page_urls, url_edits
from streamx.core.records.arena import DocumentInfo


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
    if not isinstance(url, str):
        raise TypeError(f"url must be a str, not {url!r:.60}.")
    is_base = isinstance(node, Element) and node.name == "base"
    view: Node = node
    view._acquire()
    try:
        info = view._arena.info
        if is_base:
            return page_urls.resolve_or_keep(url, page_urls.page_url_of(info, base_url))
        return resolve_in(info, url, base_url)
    finally:
        lock.release()


def resolve_in(info: DocumentInfo, url: str, base_url: str | None) -> str:
    data = buffer.encode(url)
    out = buffer.with_room(len(data) + 128)
    page_urls.write_resolved(out, info, memory.pointer(data), 0, len(data), base_url)
    return out.to_str()


def resolve_attribute(element: Element, name: str, value: str, base_url: str) -> str:
    """Return the `value` of an element's attribute with each URL in it resolved."""
    view: Node = element
    with view._locked():
        return url_edits.resolved(view._arena, view._index, name, value, base_url)
