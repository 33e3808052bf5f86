"""The URLs of links and images, made absolute, safe, and fit to stand in Markdown's parentheses."""

from importlib import import_module
from typing import Any

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import characters, searches
from streamx.core.records import content, late_tags
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.syntax import attributes, forms, text
from streamx.core.syntax.attributes import AttributeScanner

# These run code or open the reader's own files, and careful renderers refuse them.
_UNSAFE_SCHEMES = ("javascript:", "vbscript:", "data:", "file:")


class Destinations:
    """The common forms of URL are joined to the base as bytes. `resolve_url` does the others."""

    def __init__(self, base_url: str | None) -> None:
        self._page_url = base_url
        self._scanner = AttributeScanner()
        self._value = buffer.with_room(256)
        self.was_fragment = False  # Whether the last URL led to a place in the same page.
        self._is_base_final = False
        self._base = ""
        self._urls: Any = None  # The module, which is too slow to import with `streamx`.
        # What goes before `//host`, `/path`, `name` and `#fragment`; None for an unusual base.
        self._prefixes: list[bytes] | None = None

    def write(self, out: Buffer, arena: Arena, element: int, attribute: bytes) -> bool:
        """Append the URL in an attribute. Return False if there is none that is safe."""
        data = arena.bytes_of(element)
        form = arena.nodes[element].form
        start = content.attributes_start(arena, element)
        end = arena.end_of(element)
        if not self._scanner.find(data, start, end, attribute, form == forms.ATTRIBUTE):
            return False
        start = self._scanner.value_start
        end = self._scanner.value_end
        if not text.is_plain(data, start, end, form):
            self._value.size = 0
            text.write_text(self._value, data, start, end, form)
            data = self._value.data
            start = 0
            end = self._value.size
        self.was_fragment = start == end or data[start] == ord("#")
        if start == end and attribute != b"href":
            return False  # An empty link leads to the page itself, but an empty image is none.
        if start < end and self._write_common(out, data, start, end):
            return True
        return self._write_resolved(out, arena.info, memory.to_str(data, start, end))

    def _write_common(self, out: Buffer, data: Bytes, start: int, end: int) -> bool:
        """Append the URL if it lacks at most a part of the base. Return whether it does."""
        host = _host_start(data, start, end)
        is_absolute = host > start + len(b"//")
        is_name = not host and text.is_alphanumeric(data[start])
        if not (host or is_name or data[start] in b"/#") or _is_unusual(data, start, end, is_name):
            return False
        host_end = _plain_host_end(data, host, end) if host else 0
        if host and not host_end:
            return False
        if not is_absolute:
            if self._prefixes is None:
                return False
            form = 0 if host else 2 if is_name else 1 if data[start] == ord("/") else 3
            out.write_bytes(self._prefixes[form])
        _write_escaped(out, data, start, end)
        if host_end == end:
            out.write_byte(ord("/"))
        return True

    def _write_resolved(self, out: Buffer, info: DocumentInfo, written: str) -> bool:
        if _is_unsafe(written):
            return False
        if not self._is_base_final:
            self._find_base(info, written)
        url = self._urls.resolve_or_keep(written, self._base)
        if url.startswith("file:"):  # As it is written, it works beside the page's file.
            url = self._urls.resolve_or_keep(written, "")
        if _is_unsafe(url):
            return False
        encoded = buffer.encode(url.strip())
        _write_escaped(out, memory.pointer(encoded), 0, len(encoded))
        return True

    def _find_base(self, info: DocumentInfo, url: str) -> None:
        urls = self._urls = self._urls or import_module("streamx.core.base.urls")
        page_url = (info.base_url if self._page_url is None else self._page_url) or ""
        href = late_tags.base_href(info, url, page_url)
        self._base = page_url if href is None else urls.resolve_base(href, page_url)
        self._is_base_final = late_tags.is_base_final(info)
        if self._is_base_final and not self._base:
            self._prefixes = [b"", b"", b"", b""]
        elif self._is_base_final and self._base.startswith(("http://", "https://")):
            page = buffer.encode(urls.resolve_or_keep("#", self._base))
            self._value.size = 0
            _write_escaped(self._value, memory.pointer(page), 0, len(page) - 1)
            page = self._value.to_bytes()
            path = page.partition(b"?")[0]
            host = path.find(b"//")
            root = path.find(b"/", host + 2)
            if root > 0:
                self._prefixes = [path[:host], path[:root], path[: path.rfind(b"/") + 1], page]


def _host_start(data: Bytes, start: int, end: int) -> int:
    """Return the offset after a leading `//`, `http://` or `https://`, or 0."""
    at = start
    if attributes.starts_with(data, start, end, b"http", False) and start + 5 < end:
        at += 5 if data[start + 4] == ord("s") else 4
        if data[at] != ord(":"):
            return 0
        at += 1
    return at + 2 if at + 1 < end and data[at] == ord("/") and data[at + 1] == ord("/") else 0


def _plain_host_end(data: Bytes, start: int, end: int) -> int:
    """Return where a host name ends that needs no normalising, or 0 for any other host."""
    at = start
    while at < end and (ord("a") <= data[at] <= ord("z") or data[at] in b"-.0123456789"):
        at += 1
    is_name = at > start and data[at - 1] >= ord("a")  # An IP address has many spellings.
    return at if is_name and (at == end or data[at] == ord("/")) else 0


def _is_unusual(data: Bytes, start: int, end: int, is_name: bool) -> bool:
    """Whether the URL has a dot segment, a backslash, a control, a scheme or a final space."""
    if data[end - 1] == ord(" ") or searches.find_unusual_in_url(data, start + 1, end) < end:
        return True
    return is_name and memory.find_byte(data, ord(":"), start, end) < end


def _is_unsafe(url: str) -> bool:
    """Browsers and renderers ignore some white space and controls in a scheme, so ignore all."""
    scheme = url[: url.find(":") + 1].lower()
    if not scheme.isprintable() or " " in scheme:
        scheme = "".join([letter for letter in scheme if letter > " " and not letter.isspace()])
    return scheme in _UNSAFE_SCHEMES


def _write_escaped(out: Buffer, data: Bytes, start: int, end: int) -> None:
    while start < end:
        at = searches.find_care_in_url(data, start, end)
        out.write(data, start, at)
        if at == end:
            break
        if data[at] not in b"()\\&":
            out.write_bytes(f"%{data[at]:02X}".encode())
        else:
            if data[at] != ord("&") or characters.may_start_reference(data, at, end):
                out.write_byte(ord("\\"))
            out.write_byte(data[at])
        start = at + 1
