"""Reading a link from its records."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from streamx.core.base import buffer, lock, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.dispatch.link import Link
from streamx.core.layout import display, prose
from streamx.core.layout.display import tags_shown_as
from streamx.core.layout.prose import collapse_space
from streamx.core.nodes import access
from streamx.core.nodes.node import Element, Node
from streamx.core.records import content, page_urls
from streamx.core.records.arena import Arena
from streamx.core.syntax import forms, tags, text
from streamx.core.syntax.attributes import AttributeScanner

_NEVER_SHOWN = tags_shown_as("nothing")
# A frozen dataclass's own `__init__` would take longer than all the rest.
_new: Any = object.__new__
_set_url, _set_text, _set_rel = [vars(Link)[name].__set__ for name in ("url", "text", "rel")]


class LinkReader:
    """Turns `a` and `area` elements into `Link`s for `emit`. `handlers.links` is built on it.

    URLs are resolved as by `resolve_link`. Use the method `read` as a handler.

    >>> handlers = {"nav a": streamx.LinkReader(print, "https://example.com/").read}
    >>> _ = streamx.scan("<nav><a href=tea>Tea</a></nav><a href=cake>Cake</a>", handlers)
    Link(url='https://example.com/tea', text='Tea', rel=())
    """

    def __init__(self, emit: Callable[[Link], object], base_url: str | None = None) -> None:
        if base_url is not None and not isinstance(base_url, str):
            raise TypeError(f"base_url must be a str, not {base_url!r:.60}.")
        self._emit = emit
        self._base_url = base_url
        self._scanner = AttributeScanner()
        self._url = Buffer(256)

    def __reduce__(self) -> tuple[Any, ...]:
        return LinkReader, (self._emit, self._base_url)

    def read(self, element: Element) -> Element:
        """Call `emit` for a complete element, if it has an `href`. Return the element."""
        if not isinstance(element, Element):
            raise TypeError(f"A link must be an Element, not {element!r:.60}.")
        view: Node = element
        view._acquire()
        try:
            link = self._link_at(view._arena, view._index)
        finally:
            lock.release()
        if link is not None:
            self._emit(link)
        return element

    def _link_at(self, arena: Arena, node: int) -> Any:
        data = arena.bytes_of(node)
        form = arena.nodes[node].form
        start = content.attributes_start(arena, node)
        end = arena.end_of(node)
        scanner = self._scanner
        if not scanner.find(data, start, end, b"href", form == forms.ATTRIBUTE):
            return None
        link = _new(Link)
        _set_url(link, self._url_in(arena, data, scanner.value_start, scanner.value_end, form))
        _set_text(link, _text_of(arena, node))
        has_rel = scanner.find(data, start, end, b"rel", form == forms.ATTRIBUTE)
        _set_rel(link, tuple(scanner.value(data, form).lower().split()) if has_rel else ())
        return link

    def _url_in(self, arena: Arena, data: Bytes, start: int, end: int, form: int) -> str:
        url = self._url
        url.size = 0
        if text.is_plain(data, start, end, form):
            page_urls.write_resolved(url, arena.info, data, start, end, self._base_url)
        else:
            href = buffer.with_room(end - start)
            text.write_text(href, data, start, end, form)
            page_urls.write_resolved(url, arena.info, href.data, 0, href.size, self._base_url)
        return url.to_str() if url.size else text.read_text(data, start, end, form)


def _text_of(arena: Arena, link: int) -> str:
    """Return what a reader sees of it, on one line."""
    if display.tag_of(arena, link, True) == tags.AREA:
        words = content.attribute_of(arena, link, "alt") or ""
    else:
        access.check_content(arena, link)
        only = prose.only_text(arena, link, False)
        if only:
            words = content.data_of(arena, only)
        else:
            walk = prose.walk(arena, link, True)
            walk.skips_hidden = walk.as_html = True
            walk.skipped_names = _NEVER_SHOWN
            words = walk.joined(ord(" "))
    return prose.collapsed(words) if memory.is_ascii(words) else collapse_space(words)
