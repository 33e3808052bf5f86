"""Resolves the URLs in a page: https://url.spec.whatwg.org/#concept-basic-url-parser

Two things differ from the standard, and rule out the libraries that implement it. Characters stay
as they were written, without percent-encoding or Punycode. And the base may be relative, or empty.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from streamx.core.base.hosts import normal_authority
from streamx.core.base.patterns import lazy
from streamx.core.base.url_joining import UrlJoiner, joined

SCHEME = "[A-Za-z][A-Za-z0-9+.-]*"  # A pattern for the part of a URL before its colon.

_PADDING = "".join(map(chr, range(0x21)))  # Browsers trim controls and spaces from a URL.
_DEFAULT_PORTS = {"http": 80, "https": 443, "ws": 80, "wss": 443, "ftp": 21}
_LIKE_HTTP = {*_DEFAULT_PORTS, "file", ""}  # A backslash is a slash in these.
_PARTS = lazy(rf"(?:({SCHEME}):)?([^?#]*)([^#]*)(.*)", re.DOTALL)
_DRIVE = lazy(r"/?([A-Za-z])[:|](?=/|\Z)")
_DOTS = {".": 1, "%2e": 1, "..": 2, ".%2e": 2, "%2e.": 2, "%2e%2e": 2}


class _Base(NamedTuple):
    scheme: str
    origin: str  # All that precedes the path.
    path: str
    query: str  # With its "?".


_NO_BASE = _Base("", "", "", "")


def resolve_url(url: str, base: str) -> str:
    """Resolve `url` against the URL `base`, as a browser does. Raise `ValueError` if it is invalid.

    >>> streamx.resolve_url("../cake?n=2", "https://example.org/menu/tea/")
    'https://example.org/menu/cake?n=2'
    """
    if not isinstance(url, str):
        raise TypeError(f"url must be a str, not {url!r:.60}.")
    return joined(url, joiner_for(base)) or resolve_in_full(url, base)


def resolve_in_full(url: str, base: str) -> str:
    _, origin, path, query, fragment = _resolve(_cleaned(url), _parse_base(base))
    return origin + path + query + fragment


def resolve_or_keep(url: str, base: str) -> str:
    """As `resolve_url`, but return an invalid URL unchanged, like a link's `href` in a browser."""
    try:
        return resolve_url(url, base)
    except ValueError:
        return url


def resolve_base(href: str, page_url: str) -> str:
    """Return the base URL of a page that is at `page_url` and has a `<base>` with this `href`.

    >>> streamx.resolve_base("/static/", "https://example.org/menu/")
    'https://example.org/static/'
    """
    try:
        base = resolve_url(href, page_url)
    except ValueError:
        return page_url
    return page_url if base.startswith(("data:", "javascript:")) else base or page_url


@lru_cache(maxsize=64)
def joiner_for(base: str) -> UrlJoiner | None:
    """Return None if even ordinary relative URLs need the whole algorithm."""
    scheme, origin, path, query = _parse_base(base)
    return UrlJoiner(origin, path, query) if scheme in ("http", "https") or not base else None


@lru_cache(maxsize=64)
def _parse_base(base: str) -> _Base:
    try:
        scheme, origin, path, query, _ = _resolve(_cleaned(base), _NO_BASE)
    except ValueError:  # An absolute URL resolves even with an invalid base.
        return _Base("invalid", "invalid:", base, "")
    return _Base(scheme, origin, "../" if path == ".." and not scheme else path, query)


def _cleaned(url: str) -> str:
    return url.strip(_PADDING).replace("\n", "").replace("\r", "").replace("\t", "")


def _resolve(url: str, base: _Base) -> tuple[str, str, str, str, str]:
    """Return the parts of a `_Base`, and the fragment."""
    parts = _PARTS.match(url)
    assert parts is not None
    own_scheme, path, query, fragment = parts.groups("")
    scheme = own_scheme.lower() or base.scheme
    if scheme in _LIKE_HTTP:
        path = path.replace("\\", "/")
    elif own_scheme and path[:1] != "/":  # As in "mailto:".
        return scheme, scheme + ":", path, query, fragment
    elif not own_scheme and base.origin[-1] == ":" and base.path[:1] != "/" and url[:1] != "#":
        raise ValueError(f"{url!r} is relative, and the base URL has no folder to start from.")
    if own_scheme and (scheme != base.scheme or scheme not in _LIKE_HTTP):
        base = _Base(scheme, "file://" if scheme == "file" else scheme + ":", "", "")

    origin = base.origin
    if path[:2] == "//" or (scheme in _DEFAULT_PORTS and origin[-1] == ":"):
        origin, path = _split_origin(scheme, path)
    elif not path and (base.path or scheme != "file"):
        return scheme, origin, base.path, query or base.query, fragment
    elif scheme == "file":
        path = _file_path(path, base.path)
    elif path[0] != "/":
        path = (base.path[: base.path.rfind("/") + 1] or ("/" if origin else "")) + path
    if scheme == "file" and (drive := _DRIVE.match(path)):
        path = f"/{drive[1]}:{path[drive.end() :]}"
    if "/." in path or "/%2" in path or (path[:1] == "." and base.path):
        path = _without_dots(path, scheme == "file")
        if path[:2] == "//" and "//" not in origin:  # It must not be taken for a host.
            path = "/." + path
    return scheme, origin, path, query, fragment


def _split_origin(scheme: str, text: str) -> tuple[str, str]:
    has_host = not scheme or scheme in _DEFAULT_PORTS
    authority, slash, path = (text.lstrip("/") if has_host else text[2:]).partition("/")
    if scheme == "file" and _DRIVE.match(authority):
        return "file://", text[1:]
    is_special = scheme in _LIKE_HTTP
    authority = normal_authority(authority, scheme, is_special, _DEFAULT_PORTS.get(scheme))
    origin = f"{scheme}://{authority}" if scheme else f"//{authority}"
    return origin, "/" + path if scheme and is_special else slash + path


def _file_path(path: str, base_path: str) -> str:
    """A path stays on the base's Windows drive, unless it names its own."""
    if _DRIVE.match(path):
        return path
    drive = _DRIVE.match(base_path)
    root = drive[0] if drive else ""
    if path[:1] == "/":
        return root + path
    return (base_path[: base_path.rfind("/")] or root) + "/" + path


def _without_dots(path: str, may_have_drive: bool) -> str:
    """A relative path keeps the `..` that lead out of its folder."""
    is_rooted = path[0] == "/"
    kept: list[str] = []
    dots = 0
    for segment in path.removeprefix("/").split("/"):
        dots = _DOTS.get(segment.lower(), 0)
        if not dots:
            kept.append(segment)
        elif dots == 2 and kept and kept[-1] != "..":
            if not (may_have_drive and len(kept) == 1 and _DRIVE.match(kept[0])):
                kept.pop()
        elif dots == 2 and not is_rooted:
            kept.append("..")
    path = "/".join([*kept, ""] if dots else kept)
    if is_rooted:
        return "/" + path
    return "./" + path if not path or path[0] == "/" or ":" in kept[0] else path
