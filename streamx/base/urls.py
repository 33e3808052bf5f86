"""Resolving the URLs that a page holds."""

import re
from urllib.parse import urljoin, urlsplit

_PADDING = "".join(map(chr, range(0x21)))  # Browsers trim controls and spaces from a URL.
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:")
_WEB_SCHEME = re.compile(r"(?:https?|wss?|ftp|file):", re.IGNORECASE)
_ORIGIN = re.compile(_SCHEME.pattern + "//[^/?#]*")
_BEFORE_QUERY = re.compile(r"[^?#]*")


def resolve_url(url: str, base: str) -> str:
    """Return `url` as it is meant on a page at `base`. Raise `ValueError` if it is not a URL."""
    url = url.strip(_PADDING).replace("\n", "").replace("\r", "").replace("\t", "")
    if "\\" in url and (_WEB_SCHEME.match(url) or not _SCHEME.match(url)):
        # Browsers read a path's backslashes as slashes.
        url = _BEFORE_QUERY.sub(lambda path: path[0].replace("\\", "/"), url, count=1)
    # The two most common kinds first, as `urljoin` is slow.
    if _ORIGIN.match(url) and "[" not in url:
        return url
    if url[:1] == "/" != url[1:2] and "/." not in url and (origin := _ORIGIN.match(base)):
        return origin[0] + url
    return urljoin(base.partition("#")[0], url)


def resolve_base(href: str, page_url: str) -> str:
    """Return what URLs are relative to on a page at `page_url` that has `<base href>`."""
    try:
        base = resolve_url(href, page_url)
        return page_url if urlsplit(base).scheme in ("data", "javascript") else base or page_url
    except ValueError:
        return page_url
