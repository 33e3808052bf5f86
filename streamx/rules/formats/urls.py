"""URLs: reading their queries, and matching them against patterns."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import unquote, unquote_to_bytes, urlsplit

from streamx.core.source.decoders import MARK, decoder_for
from streamx.rules.model.page import Route

_MOST_PARAMETERS = 10_000
_ESCAPES = re.compile("%[ -~]*")  # In Shift JIS and Big5, a letter may be half of a character.


def query_value(text: str, pick: Callable[[Any], Any], page_encoding: str) -> Any:
    """Decode a query string, alone or in a URL, and return the part that `pick` takes of it."""
    import qs_codec

    before, mark, query = text.strip().partition("#")[0].partition("?")
    if not mark:
        name, equals, _ = before.partition("=")
        query = before if equals and "/" not in name else ""
    encoding = _query_encoding(query, page_encoding)
    faults = []

    def decode(token: str, *_: object) -> str:
        decoded = _unescape(token.replace("+", " "), encoding)
        if MARK in decoded:
            faults.append(token)
        return decoded

    options = qs_codec.DecodeOptions(
        decoder=decode,
        parameter_limit=_MOST_PARAMETERS,
        list_limit=_MOST_PARAMETERS,
        raise_on_limit_exceeded=True,
    )
    value = pick(qs_codec.decode(query, options))
    if faults and ascii(MARK)[1:-1] in ascii(value):  # Other parameters may be anything.
        raise ValueError(
            f"the escapes in {faults[0]!r:.60} are not {encoding}. Pass the page as bytes, so "
            "that its encoding is known, or decode them with a function."
        )
    return value


def _query_encoding(query: str, page_encoding: str) -> str:
    """A browser writes a query in the page's encoding, but scripts and other sites use UTF-8."""
    if page_encoding.startswith("utf-") or "%" not in query:
        return "utf-8"
    escapes = "&".join(_ESCAPES.findall(query))
    as_utf8 = _unescape(escapes, "utf-8")
    if MARK in as_utf8:
        return page_encoding
    # A character of two bytes may be UTF-8 by chance. Longer sequences hardly ever are.
    as_page = _unescape(escapes, page_encoding)
    is_chance = len(as_page) <= len(as_utf8) and max(as_utf8, default="") < "\u0800"
    return page_encoding if is_chance and MARK not in as_page else "utf-8"


def _unescape(text: str, encoding: str) -> str:
    def decode(run: re.Match[str]) -> str:
        return decoder_for(encoding, MARK).decode(unquote_to_bytes(run[0]), True)

    return _ESCAPES.sub(decode, text)


def wildcard_route(pattern: str) -> Route:
    """`*` stands for anything. The URL's scheme, host and query count if the pattern has them."""
    from fnmatch import translate

    expression = re.compile(translate(re.sub(r"[\[?]", r"[\g<0>]", unquote(pattern))))

    def test(url: str, _: float) -> bool:
        parts = urlsplit(url)
        text = (parts.path or "/") + (f"?{parts.query}" if "?" in pattern else "")
        if not pattern.startswith("/"):
            text = (f"{parts.scheme}://" if "://" in pattern else "") + parts.netloc.lower() + text
        return (bool(url) or pattern == "*") and expression.match(unquote(text)) is not None

    return Route(pattern, test)
