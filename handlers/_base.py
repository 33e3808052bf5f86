"""Resolving a page's URLs as it is read."""

import re

from streamx import Document, Element, on_open, resolve_base, resolve_url, watch

HTML = "http://www.w3.org/1999/xhtml"

_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")


class Base:
    """The URL that the current page's URLs are relative to. Its `handlers` keep it up to date.

    It is the one given, else that of the call, and then the first `<base href>` from where that
    stands.
    """

    def __init__(self, given: str | None) -> None:
        self._given = given
        self._reset()
        self.handlers = {
            ".startDocument": self._reset,
            # Asked at the root, which never moves, so that a late repair cannot outdate the answer.
            "html": on_open(watch(self._url_at)),
            "base": on_open(watch(self._declare)),
        }

    def resolve(self, url: str, element: Element) -> str:
        """Return `url` made absolute; as it was written, if it cannot be parsed."""
        try:
            return resolve_url(url, self._url_at(element)) or url
        except ValueError:  # Such as "//[broken".
            return url

    def is_absolute_at(self, element: Element) -> bool:
        return _SCHEME.match(self._url_at(element)) is not None

    def _reset(self) -> None:
        self._url = self._given
        self._is_declared = False

    def _url_at(self, element: Element) -> str:
        if self._url is None:
            *_, top = element.parents
            self._url = (top.base_url if isinstance(top, Document) else None) or ""
        return self._url

    def _declare(self, base: Element) -> None:
        is_inert = base.closest("template") is not None
        if self._is_declared or "href" not in base or base.namespace != HTML or is_inert:
            return
        self._is_declared = True
        self._url = resolve_base(base["href"], self._url_at(base))
