"""Makes the URLs in an element's attributes absolute, in its span."""

from functools import lru_cache, partial

from streamx.core.base import buffer, memory, url_joining, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.records import attribute_edits, content, flags, page_urls
from streamx.core.records.arena import Arena
from streamx.core.records.attribute_edits import AttributeEdit, NamePattern
from streamx.core.syntax import names, tags, text
from streamx.core.syntax.attributes import AttributeScanner

# How an attribute holds URLs.
_ONE = 0
_HREF = 1
_WORDS = 2
_SRCSET = 3


class UrlEdit(AttributeEdit):
    """What `resolve_attrs` returns. It never changes, so parses and threads can share one."""

    def __init__(self, url_names: tuple[str, ...], base_url: str | None, only_absolute: bool):
        """Without `only_absolute`, a URL is changed even if the result is still relative."""
        self._url_names = url_names
        self._patterns = [NamePattern(name, False) for name in url_names]
        self._kinds = bytes([_kind_of(name.lower()) for name in url_names])
        self._base_url = base_url
        self._only_absolute = only_absolute

    def __reduce__(self) -> tuple[object, ...]:
        return UrlEdit, (self._url_names, self._base_url, self._only_absolute)

    def __repr__(self) -> str:
        return f"streamx.resolve_attrs({list(self._url_names)!r}, {self._base_url!r})"

    def apply(self, arena: Arena, node: int) -> bool:
        data = arena.bytes_of(node)
        copied = arena.nodes[node].start
        end = arena.end_of(node)
        form = arena.nodes[node].form
        is_xml = arena.nodes[node].flags & flags.XML != 0
        span: Buffer | None = None
        scanner = AttributeScanner.__new__(AttributeScanner)
        scanner.position = content.attributes_start(arena, node)
        while scanner.position < end and scanner.next(data, end):
            index = attribute_edits.index_in(self._patterns, data, scanner, is_xml)
            if index < 0:
                continue
            kind = memory.pointer(self._kinds)[index]
            start = scanner.value_start
            stop = scanner.value_end
            if text.is_plain(data, start, stop, form):
                value = self._changed(arena, node, kind, data, start, stop)
            else:
                old = buffer.with_room(stop - start)
                text.write_text(old, data, start, stop, form)
                value = self._changed(arena, node, kind, old.data, 0, old.size)
            if value is not None:
                span = buffer.with_room(end - copied + 256) if span is None else span
                span.write(data, copied, scanner.name_end)
                attribute_edits.write_value(span, value)
                copied = scanner.position if start > scanner.name_end else scanner.name_end
        if span is None:
            return False
        span.write(data, copied, end)
        attribute_edits.replace_span(arena, node, span)
        return True

    def _changed(
        self, arena: Arena, node: int, kind: int, data: Bytes, start: int, end: int
    ) -> bytes | None:
        """Return an attribute's new value, or None if it stays."""
        out = buffer.with_room(end - start + 128)
        if kind >= _WORDS:
            self._write_list(out, arena, node, kind == _SRCSET, data, start, end)
        elif _stays(arena, node, kind, data, start, end):
            return None
        else:
            self._write_url(out, arena, node, data, start, end)
        is_same = out.size == end - start and memory.equals(out.data, 0, data, start, end)
        return None if is_same else out.to_bytes()

    def _write_list(
        self, out: Buffer, arena: Arena, node: int, is_srcset: bool, data: Bytes, at: int, end: int
    ) -> None:
        # https://html.spec.whatwg.org/multipage/images.html#parsing-a-srcset-attribute
        while at < end:
            start = at
            if data[at] in b" \t\n\r\f" or (is_srcset and data[at] == ord(",")):
                out.write_byte(data[at])
                at += 1
                continue
            while at < end and data[at] not in b" \t\n\r\f":
                at += 1
            while is_srcset and data[at - 1] == ord(","):  # Commas inside are a part of the URL.
                at -= 1
            self._write_url(out, arena, node, data, start, at)
            if is_srcset:
                start = at
                at = _descriptors_end(data, at, end)
                out.write(data, start, at)

    def _write_url(
        self, out: Buffer, arena: Arena, node: int, data: Bytes, start: int, end: int
    ) -> None:
        size = out.size
        if _is_named(arena, node, tags.BASE, "base"):  # It counts for others, and not for itself.
            page_url = page_urls.page_url_of(arena.info, self._base_url)
            url = page_urls.resolve_or_keep(memory.to_str(data, start, end), page_url)
            out.write_bytes(buffer.encode(url))
        else:
            page_urls.write_resolved(out, arena.info, data, start, end, self._base_url)
        if self._only_absolute and not url_joining.scheme_end(out.data, size, out.size):
            out.size = size
            out.write(data, start, end)


def resolved(arena: Arena, node: int, name: str, value: str, base_url: str) -> str:
    """Return an attribute's value with its URLs resolved, even if they are then still relative."""
    edit: UrlEdit = _edit_for(base_url)
    data = buffer.encode(value)
    changed = edit._changed(arena, node, _kind_of(name), memory.pointer(data), 0, len(data))
    return value if changed is None else changed.decode()


_edit_for = lru_cache(maxsize=16)(partial(UrlEdit, (), only_absolute=False))


def _kind_of(name: str) -> int:
    if name.endswith("srcset"):
        return _SRCSET
    return _WORDS if name == "ping" else _HREF if name == "href" else _ONE


def _is_named(arena: Arena, node: int, tag: int, name: str) -> bool:
    if arena.nodes[node].name != tags.UNKNOWN:
        return arena.nodes[node].name == tag
    return content.name_of(arena, node) == name


def _stays(arena: Arena, node: int, kind: int, data: Bytes, start: int, end: int) -> bool:
    start = utf8.stripped_start(data, start, end)
    if start == end:  # An empty link leads to the page, but an empty `src` means none.
        is_link = _is_named(arena, node, tags.A, "a") or _is_named(arena, node, tags.AREA, "area")
        return not (is_link and kind == _HREF)
    # SVG's reference to a part of this page must stay in it.
    return data[start] == ord("#") and content.namespace_of(arena, node) != names.HTML_NAMESPACE


def _descriptors_end(data: Bytes, at: int, end: int) -> int:
    """Return the offset of the next comma that is not in brackets, or `end`."""
    at = memory.find_either(data, ord(","), ord("("), at, end)
    while at < end and data[at] == ord("("):
        at = memory.find_byte(data, ord(")"), at, end)
        at = memory.find_either(data, ord(","), ord("("), at, end)
    return at
