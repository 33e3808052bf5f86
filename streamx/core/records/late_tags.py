"""Handles the tags that affect the whole page, wherever they appear.

These are `<base>`, and a repeated `<html>` or `<body>`, which adds attributes to that element.
If the source can be read again, it is searched for them when their effect first matters. Otherwise
each lookup is recorded, so that a later tag that changes its result can raise `LateRepairError`.
"""

from streamx.core.records import content, flags, foresight
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.syntax import tags

_MOST_URLS = 1024  # How many resolved URLs are recorded, in case a `<base>` follows them.


def may_gain_attributes(arena: Arena, node: int) -> bool:
    """Whether it is an `html` or `body` element, or a kept node's copy of one, in mid-parse."""
    bits = arena.nodes[node].flags
    return (
        arena.nodes[node].name in (tags.HTML, tags.BODY)
        and bits & (flags.OPEN | flags.PARTIAL) != 0
        and not bits & (flags.FOREIGN | flags.EDITED)
    )


def complete_attributes(arena: Arena, node: int, sought: object, now: int) -> bool:
    """Add the attributes of the repeated tags known so far. Return whether any was added.

    `sought` is the attribute name or selector test that the element failed, or None for all.
    """
    info = arena.info
    name = arena.nodes[node].name
    if info.foresight is not None:
        has_own = len(content.attributes_of(arena, node)) > 0
        added = info.foresight.added_attributes(name, has_own, now, info.encoding)
    else:
        added = None if info.added_attributes is None else info.added_attributes.get(name)
        if not info.is_complete:
            if info.sought_attributes is None:
                info.sought_attributes = set()
            info.sought_attributes.add((name, sought))
    if not added:
        return False
    own = content.attributes_of(arena, node)
    missing = {key: added[key] for key in added if key not in own}
    if missing:
        content.add_attributes(arena, node, missing)
    return len(missing) > 0


def added_to(arena: Arena, node: int) -> dict[str, str]:
    """Return the attributes of the repeated tags of `html` or `body` that are known so far."""
    info = arena.info
    name = arena.nodes[node].name
    if info.foresight is not None:
        return info.foresight.added_attributes(name, True, 0, info.encoding) or {}
    return (info.added_attributes or {}).get(name, {})


def complete_roots(arena: Arena, document: int) -> None:
    node = arena.nodes[document].first
    while node:
        is_html = arena.nodes[node].name == tags.HTML
        if may_gain_attributes(arena, node):
            complete_attributes(arena, node, None, 0)
        node = arena.following(node, document) if is_html else arena.after(node, document)


def note_attributes(info: DocumentInfo, name: int, values: dict[str, str]) -> None:
    if info.added_attributes is None:
        info.added_attributes = {}
    info.added_attributes.setdefault(name, {}).update(values)


def base_href(info: DocumentInfo, url: str, page_url: str) -> str | None:
    """Return the `href` of the page's first `<base>`, which `url` is about to be resolved with."""
    if info.base_href is not None or info.is_complete:
        pass
    elif info.foresight is None:
        if info.resolved_urls is None:
            info.resolved_urls = []
        if len(info.resolved_urls) <= _MOST_URLS:
            info.resolved_urls.append((url, page_url))
    elif not info.was_base_sought:
        info.base_href = info.foresight.base_href(info.encoding)
        info.was_base_sought = True
    return info.base_href


def is_base_final(info: DocumentInfo) -> bool:
    """Whether further calls of `base_href` would neither answer differently nor note anything."""
    has_noted_all = info.resolved_urls is not None and len(info.resolved_urls) > _MOST_URLS
    return info.base_href is not None or info.is_complete or info.was_base_sought or has_noted_all


def note_base(info: DocumentInfo, href: str, line: int) -> None:
    """The parser has met the page's first `<base href>`."""
    if info.resolved_urls is not None and _changes_any(href, info.resolved_urls):
        raise foresight.too_late(
            False, f"The <base> at line {line} changes URLs that are resolved already.", None
        )
    info.resolved_urls = None
    info.base_href = href


def _changes_any(href: str, resolved: list[tuple[str, str]]) -> bool:
    from streamx.core.base.urls import resolve_base, resolve_or_keep

    for url, page_url in resolved:
        base = resolve_base(href, page_url)
        is_unsure = len(resolved) > _MOST_URLS and base != page_url
        if is_unsure or resolve_or_keep(url, base) != resolve_or_keep(url, page_url):
            return True
    return False
