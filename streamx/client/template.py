"""A method's path, whose `{holes}` are filled by its arguments."""

import re
from collections.abc import Mapping
from urllib.parse import quote, unquote

from streamx.client.errors import DeclarationError
from streamx.client.message import as_text, members
from streamx.core.base.urls import SCHEME

_HOLE = re.compile(r"\{([^{}]*)\}")
_AS_WRITTEN = "/?:@!$&'()*+,;=%[]"  # What a template may hold besides letters, digits and `-._~`.


class PathTemplate:
    def __init__(self, text: str) -> None:
        if re.match(f"{SCHEME}://|//", text):
            raise DeclarationError("the path is a whole URL. Put its start in base_url=.")
        if re.search(r"[{}#]", _HOLE.sub("", text)):
            raise DeclarationError(f"the path {text!r} has a `#`, or a brace without its pair.")
        self.holes = _HOLE.findall(text)
        self._path, _, self._query = text.partition("?")
        if {".", ".."} & set(unquote(self._path).split("/")):
            raise DeclarationError("the path has a `.` or `..`. Shorten base_url= instead.")

    def fill(self, arguments: Mapping[str, object]) -> tuple[str, str]:
        """Return the path and the query. In the path a list gives several segments."""
        segments = []
        for pattern in self._path.split("/"):
            filled = _filled(pattern, arguments, "/")
            names = _HOLE.findall(pattern)
            # No spelling helps: servers take %2E%2E for `..` too, and skip an empty segment.
            if names and {"", ".", ".."} & set(filled.split("/")):
                raise ValueError(
                    f"The argument {names[0]!r} is empty, '.' or '..', which in a path would "
                    "lead to another resource."
                )
            segments.append(filled)
        return "/".join(segments), _filled(self._query, arguments, ",")


def _filled(pattern: str, arguments: Mapping[str, object], separator: str) -> str:
    parts = _HOLE.split(pattern)
    parts[::2] = [quote(literal, _AS_WRITTEN) for literal in parts[::2]]
    parts[1::2] = [separator.join(_escaped(name, arguments[name])) for name in parts[1::2]]
    return "".join(parts)


def _escaped(name: str, value: object) -> list[str]:
    try:
        return [quote(as_text(member), safe="") for member in members(value)]
    except TypeError as error:
        raise TypeError(f"The argument {name!r} is a part of the path. {error}") from None
