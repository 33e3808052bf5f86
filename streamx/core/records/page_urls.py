"""Resolves a URL against the URL of its page and that page's `<base>`."""

from functools import cache, lru_cache, partial
from importlib import import_module
from typing import Any

from streamx.core.base import buffer, memory, patterns, url_joining
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.base.url_joining import UrlJoiner
from streamx.core.records import late_tags
from streamx.core.records.arena import DocumentInfo

_NEEDS_NO_BASE = patterns.lazy(r"(?i)[a-z][a-z0-9+.-]*://[^/\\]|(?:mailto|tel|javascript|data):")
# It is too slow to import with `streamx`, and an import statement is too slow for each URL.
_urls: Any = cache(partial(import_module, "streamx.core.base.urls"))


class Base:
    """The base URL of a page that is at `page_url`, and has a `<base>` with this `href` or none."""

    def __init__(self, href: str | None, page_url: str) -> None:
        self.href = href
        self.page_url = page_url
        self.url: str = page_url if href is None else _urls().resolve_base(href, page_url)
        self.joiner: UrlJoiner | None = (
            _urls().joiner_for(self.url) if self.url else UrlJoiner("", "", "")
        )


_new_base = lru_cache(maxsize=64)(Base)
_last_base = Base(None, "")


def write_resolved(
    out: Buffer, info: DocumentInfo, data: Bytes, start: int, end: int, base_url: str | None
) -> None:
    """Append a URL, resolved. An invalid URL stays as it is."""
    first, last = start, end
    while first < last and data[first] <= ord(" "):
        first += 1
    while first < last and data[last - 1] <= ord(" "):
        last -= 1
    if url_joining.write_absolute(out, data, first, last):
        return
    page_url = page_url_of(info, base_url)
    if url_joining.scheme_end(data, first, last) or not late_tags.is_base_final(info):
        url = memory.to_str(data, start, end)
        href = None if _NEEDS_NO_BASE.match(url) else late_tags.base_href(info, url, page_url)
    else:
        href = info.base_href
    base = _base_of(href, page_url)
    if base.joiner is None or not base.joiner.write(out, data, first, last):
        out.write_bytes(buffer.encode(resolve_or_keep(memory.to_str(data, start, end), base.url)))


def resolve_or_keep(url: str, base: str) -> str:
    return _urls().resolve_or_keep(url, base)  # type: ignore[no-any-return]


def page_url_of(info: DocumentInfo, base_url: str | None) -> str:
    return (info.base_url if base_url is None else base_url) or ""


def _base_of(href: str | None, page_url: str) -> Base:
    global _last_base
    base = _last_base
    if base.href != href or (base.page_url is not page_url and base.page_url != page_url):
        base = _last_base = _new_base(href, page_url)
    return base
