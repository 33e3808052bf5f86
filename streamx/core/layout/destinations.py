"""The URLs of links and images, made absolute, safe, and fit to stand in Markdown's parentheses."""

from streamx.core.base import buffer, memory, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import characters, searches
from streamx.core.records import content, page_urls
from streamx.core.records.arena import Arena, DocumentInfo
from streamx.core.syntax import attributes, forms, text
from streamx.core.syntax.attributes import AttributeScanner

# These run code or open the reader's own files, and careful renderers refuse them.
_UNSAFE_SCHEMES = ("javascript:", "vbscript:", "data:", "file:")
_HEX_DIGITS = b"0123456789ABCDEF"


class Destinations:
    def __init__(self, base_url: str | None) -> None:
        self._page_url = base_url
        self._scanner = AttributeScanner.__new__(AttributeScanner)
        self._value = buffer.with_room(256)
        self.was_fragment = False  # Whether the last URL led to a place in the same page.
        self._url = buffer.with_room(256)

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
        if _may_be_unsafe(data, start, end) and _is_unsafe(memory.to_str(data, start, end)):
            return False
        url = self._url
        url.size = 0
        page_urls.write_resolved(url, info, data, start, end, self._page_url)
        if attributes.starts_with(url.data, 0, url.size, b"file:", False):
            url.size = 0  # As it is written, it works beside the page's file.
            written = memory.to_str(data, start, end)
            url.write_bytes(buffer.encode(page_urls.resolve_or_keep(written, "")))
        if _may_be_unsafe(url.data, 0, url.size) and _is_unsafe(url.to_str()):
            return False
        first = utf8.stripped_start(url.data, 0, url.size)
        _write_escaped(out, url.data, first, utf8.stripped_end(url.data, first, url.size))
        return True


def _may_be_unsafe(data: Bytes, start: int, end: int) -> bool:
    """No unsafe scheme starts with one of the bytes that most URLs start with."""
    return start < end and data[start] not in b"h/#?m"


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
