"""The URLs of links and images, made absolute, safe, and fit to stand in Markdown's parentheses."""

from functools import cache, partial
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
_HEX_DIGITS = b"0123456789ABCDEF"
# It is too slow to import with `streamx`, and an import statement is too slow for each URL.
_urls: Any = cache(partial(import_module, "streamx.core.base.urls"))


class Destinations:
    """The common forms of URL are joined to the base as bytes. `resolve_url` does the others."""

    def __init__(self, base_url: str | None) -> None:
        self._page_url = base_url
        self._scanner = AttributeScanner.__new__(AttributeScanner)
        self._value = buffer.with_room(256)
        self.was_fragment = False  # Whether the last URL led to a place in the same page.
        self._base = ""
        self._is_base_final = False
        # The base, escaped, if it is final and of a common form; and where its parts end.
        self._prefix = buffer.with_room(128)
        self._has_prefix = False
        self._scheme_end = self._origin_end = self._folder_end = 0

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
        while start < end and data[start] <= ord(" "):
            start += 1
        while start < end and data[end - 1] <= ord(" "):
            end -= 1
        self.was_fragment = start == end or data[start] == ord("#")
        if start == end and attribute != b"href":
            return False  # An empty link leads to the page itself, but an empty image is none.
        return self._write_url(out, arena.info, data, start, end)

    def _write_url(
        self, out: Buffer, info: DocumentInfo, data: Bytes, start: int, end: int
    ) -> bool:
        host = _host_start(data, start, end)
        if host > start + len(b"//") and _is_common(data, start, end, host):
            _write_with_host(out, data, start, end, host)
            return True
        if attributes.starts_with(data, start, end, b"javascript:", False):
            return False
        is_mail = attributes.starts_with(data, start, end, b"mailto:", False)
        if is_mail and searches.find_unusual_in_url(data, start + 1, end) == end:
            _write_escaped(out, data, start, end)
            return True
        if not self._is_base_final:
            self._find_base(info, memory.to_str(data, start, end))
        has_prefix = self._has_prefix and (self._prefix.size > 0 or not host)
        if has_prefix and _is_common(data, start, end, host):
            out.write(self._prefix.data, 0, self._prefix_size(data, start, end, host))
            _write_with_host(out, data, start, end, host)
            return True
        return self._write_resolved(out, memory.to_str(data, start, end))

    def _prefix_size(self, data: Bytes, start: int, end: int, host: int) -> int:
        """Return how much of the base a relative URL of a common form lacks."""
        if start == end or data[start] == ord("#"):
            return self._prefix.size
        if host:
            return self._scheme_end
        return self._origin_end if data[start] == ord("/") else self._folder_end

    def _write_resolved(self, out: Buffer, written: str) -> bool:
        if _is_unsafe(written):
            return False
        url = _urls().resolve_or_keep(written, self._base)
        if url.startswith("file:"):  # As it is written, it works beside the page's file.
            url = _urls().resolve_or_keep(written, "")
        if url != written and _is_unsafe(url):
            return False
        encoded = buffer.encode(url.strip())
        _write_escaped(out, memory.pointer(encoded), 0, len(encoded))
        return True

    def _find_base(self, info: DocumentInfo, url: str) -> None:
        page_url = (info.base_url if self._page_url is None else self._page_url) or ""
        href = late_tags.base_href(info, url, page_url)
        self._base = page_url if href is None else _urls().resolve_base(href, page_url)
        self._is_base_final = late_tags.is_base_final(info)
        if self._is_base_final:
            self._has_prefix = not self._base or self._split_base()

    def _split_base(self) -> bool:
        """Return False if the base is not of a common form."""
        base = buffer.encode(self._base.partition("#")[0].strip())
        data = memory.pointer(base)
        host = _host_start(data, 0, len(base))
        if host <= len(b"//") or not _is_common(data, 0, len(base), host):
            return False
        _write_with_host(self._prefix, data, 0, len(base), host)
        data = self._prefix.data
        self._scheme_end = host - len(b"//")
        self._origin_end = memory.find_byte(data, ord("/"), host, self._prefix.size)
        self._folder_end = memory.find_byte(data, ord("?"), host, self._prefix.size)
        while data[self._folder_end - 1] != ord("/"):
            self._folder_end -= 1
        return True


def _host_start(data: Bytes, start: int, end: int) -> int:
    """Return the offset after a leading `//`, `http://` or `https://`, or 0."""
    at = start
    if attributes.starts_with(data, start, end, b"http", False) and start + 5 < end:
        at += 5 if data[start + 4] == ord("s") else 4
        if data[at] != ord(":"):
            return 0
        at += 1
    return at + 2 if at + 1 < end and data[at] == ord("/") and data[at + 1] == ord("/") else 0


def _host_end(data: Bytes, at: int, end: int) -> int:
    while at < end and (ord("a") <= data[at] <= ord("z") or data[at] in b"-.0123456789"):
        at += 1
    return at


def _is_common(data: Bytes, start: int, end: int, host: int) -> bool:
    """Whether resolving the URL would only put a part of the base before it."""
    if start == end:
        return True
    if host:
        at = _host_end(data, host, end)
        # An IP address has many spellings, so the host must end in a letter.
        if at == host or data[at - 1] < ord("a") or (at < end and data[at] not in b"/?#"):
            return False
    elif text.is_alphanumeric(data[start]):
        if memory.find_byte(data, ord(":"), start, end) < end:
            return False
    elif data[start] not in b"/#":
        return False
    return searches.find_unusual_in_url(data, start + 1, end) == end


def _write_with_host(out: Buffer, data: Bytes, start: int, end: int, host: int) -> None:
    """Append a URL of a common form. If it has a host, its path must start with a slash."""
    if host:
        host = _host_end(data, host, end)
        out.write(data, start, host)
        if host == end or data[host] != ord("/"):
            out.write_byte(ord("/"))
    _write_escaped(out, data, host or start, end)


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
            out.write_byte(ord("%"))
            out.write_byte(memory.pointer(_HEX_DIGITS)[data[at] >> 4])
            out.write_byte(memory.pointer(_HEX_DIGITS)[data[at] & 15])
        else:
            if data[at] != ord("&") or characters.may_start_reference(data, at, end):
                out.write_byte(ord("\\"))
            out.write_byte(data[at])
        start = at + 1
