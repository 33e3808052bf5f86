"""Collecting a page's links."""

from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urljoin

from streamx import Element, on_open, watch

_HTML = "http://www.w3.org/1999/xhtml"
_URL_PADDING = "".join(map(chr, range(0x21)))  # Browsers trim controls and spaces from a URL.


@dataclass(frozen=True, slots=True)
class Link:
    url: str
    text: str  # With white space collapsed. For an `area`, its `alt`.
    rel: tuple[str, ...] = ()  # In lower case.


def links(emit: Callable[[Link], object], base_url: str | None = None) -> dict[str, object]:
    """Call `emit` for each `a` and `area` that has an `href`, and leave the page as it is.

    URLs are resolved against `base_url`, by default that of the call, and against the first
    `<base href>` from where it stands. One that cannot be resolved is given as it was written.
    The result serves one parse at a time.
    """
    base = _Base(base_url)

    def report(element: Element) -> None:
        href = element.get("href")
        if href is not None:
            text = element.get("alt", "") if element.name == "area" else element.text
            rel = element.get("rel", "").lower().split()
            emit(Link(base.resolve(href, element), " ".join(text.split()), tuple(rel)))

    return {
        ".startDocument": base.reset,
        # Asked at the root, which never moves, so that a late repair cannot outdate the answer.
        "html": on_open(watch(base.url_at)),
        "base": watch(base.declare),
        "a": watch(report),
        "area": watch(report),
    }


class _Base:
    """The URL that the links of the current page are relative to."""

    def __init__(self, given: str | None) -> None:
        self._given = given
        self.reset()

    def reset(self) -> None:
        self._url = self._given
        self._is_declared = False

    def url_at(self, element: Element) -> str:
        if self._url is None:
            *_, document = element.parents
            self._url = document.base_url or ""
        return self._url

    def declare(self, element: Element) -> None:
        if self._is_declared or "href" not in element or element.namespace != _HTML:
            return
        if all(parent.name != "template" for parent in element.parents):
            self._is_declared = True
            url = _join(self.url_at(element), element["href"])
            if url and not url.lower().startswith(("data:", "javascript:")):
                self._url = url

    def resolve(self, href: str, element: Element) -> str:
        return _join(self.url_at(element), href) or href


def _join(base: str, href: str) -> str | None:
    try:
        return urljoin(base.partition("#")[0], href.strip(_URL_PADDING))
    except ValueError:  # Such as "http://[broken".
        return None
