"""URLs: reading their queries, and matching them against patterns."""

import re
from typing import Any
from urllib.parse import unquote, urlsplit

from streamx.rules.page import Route
from streamx.rules.reading import MISSING

_MOST_PARAMETERS = 10_000


def query_value(text: str, keys: list[str]) -> Any:
    """Decode a query string, alone or in a URL, and follow `keys` into it."""
    import qs_codec

    before, mark, query = text.strip().partition("#")[0].partition("?")
    if not mark:
        name, equals, _ = before.partition("=")
        query = before if equals and "/" not in name else ""
    options = qs_codec.DecodeOptions(
        parameter_limit=_MOST_PARAMETERS, list_limit=_MOST_PARAMETERS, raise_on_limit_exceeded=True
    )
    return value_at(qs_codec.decode(query, options), keys)


def pointer_keys(pointer: str) -> list[str]:
    """Read a JSON Pointer, or a plain name."""
    if not pointer.startswith("/"):
        return [pointer] if pointer else []
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def value_at(value: Any, keys: list[str]) -> Any:
    for key in keys:
        if isinstance(value, dict) and key in value:
            value = value[key]
        elif isinstance(value, list) and key.isdecimal() and int(key) < len(value):
            value = value[int(key)]
        else:
            return MISSING
    return value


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
