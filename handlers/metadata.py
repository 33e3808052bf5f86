"""What a page says about itself."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from streamx import Element, HandlerSet, collapse_space, on_open, resolve_link, watch

from ._base import AWAITING_BASE, HTML
from ._microdata import Microdata
from ._region import templates
from .json_ld import items_of

JSON_LD = 'script[type*="application/ld+json" i]'
_OPEN_GRAPH = ("og:", "article:", "book:", "music:", "profile:", "video:")


@dataclass(slots=True)
class Metadata:
    """A page's title, description, canonical URL, `meta` properties, JSON-LD and microdata.

    `meta` has a list of values for each name and property, and `open_graph` has those of Open
    Graph alone. `json_ld` has the parsed items, and `bad_json_ld` the source of the blocks that are
    not JSON. Each item of `microdata` is a dict with `properties`, and perhaps `type` and `id`.

    >>> found = []
    >>> page = "<meta property=og:type content=book>"
    >>> _ = streamx.scan(page, streamx.handlers.metadata(found.append))
    >>> found[0].open_graph
    {'og:type': ['book']}
    """

    title: str | None = None
    description: str | None = None
    canonical: str | None = None
    open_graph: dict[str, list[str]] = field(default_factory=dict)  # A property may be repeated.
    json_ld: list[Any] = field(default_factory=list)  # Arrays and `@graph` give their items.
    bad_json_ld: list[str] = field(default_factory=list)  # The source of blocks that are not JSON.
    meta: dict[str, list[str]] = field(default_factory=dict)
    microdata: list[dict[str, Any]] = field(default_factory=list)


def metadata(emit: Callable[[Metadata], object], base_url: str | None = None) -> HandlerSet:
    """Call `emit` once with a `Metadata`, at the end of the page or after a `STOP`.

    The first title, description and canonical URL count. That URL is resolved against `base_url`,
    as in `links`.

    >>> found = []
    >>> _ = streamx.scan("<title>Tea</title>", streamx.handlers.metadata(found.append))
    >>> found[0].title
    'Tea'
    """
    inert = templates()
    microdata = Microdata(inert, base_url)
    page = Metadata()

    def end() -> object:
        page.microdata = microdata.items()
        return emit(page)

    def start() -> None:
        nonlocal page
        page = Metadata()

    def read_title(title: Element) -> None:
        if page.title is None and title.namespace == HTML and title not in inert:
            page.title = collapse_space(title.text)

    def read_canonical(link: Element) -> None:
        if page.canonical is None and "href" in link and link not in inert:
            page.canonical = resolve_link(link["href"], link, base_url)

    def read_meta(meta: Element) -> None:
        content = meta.get("content")
        if content is None or meta in inert:
            return
        name = meta.get("name", "").strip().lower()
        if name == "description" and page.description is None:
            page.description = collapse_space(content)
        properties = meta.get("property", "").lower().split()
        for key in filter(None, dict.fromkeys([*properties, name])):
            page.meta.setdefault(key, []).append(content.strip())
        for key in properties or name.split():
            if key.startswith(_OPEN_GRAPH):
                page.open_graph.setdefault(key, []).append(content.strip())

    def read_json_ld(script: Element) -> None:
        if script in inert:
            return
        try:
            page.json_ld += list(items_of(script.text))  # All of a block, or none of it.
        except (ValueError, RecursionError):
            page.bad_json_ld.append(script.text)

    handlers = {
        ".startDocument": start,
        "title": watch(read_title),
        "link[rel~=canonical i]": on_open(watch(read_canonical)),
        "meta": on_open(watch(read_meta)),
        JSON_LD: watch(read_json_ld),
        ".endDocument": end,
    }
    return HandlerSet([AWAITING_BASE, inert.handlers, *microdata.handlers, handlers])
