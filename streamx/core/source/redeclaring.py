"""Keeping the encoding that a rewritten page declares true of the bytes that are written."""

import re

from streamx.core.base import patterns
from streamx.core.base.errors import MarkupError
from streamx.core.source import encodings
from streamx.core.source.declarations import MetaSearch
from streamx.core.syntax.tokenizer import Tokenizer

_LONGEST_SEARCH = 1 << 20
_LONGEST_TAG = 1 << 12
_IN_XML_DECLARATION = patterns.lazy(
    rb"""\A((?:\s|\xef\xbb\xbf)*+<\?xml\s[^>]*?\bencoding\s*=\s*["'])([\w.:-]+)"""
)
_IN_META = patterns.lazy(rb"""(?i)(<meta[\s/][^<>]*?charset\s*=\s*["']?\s*)([\w.:-]+)""")


class Declaration:
    """Follows the output until it has declared an encoding."""

    def __init__(self) -> None:
        self._search: MetaSearch | None = MetaSearch(Tokenizer(), True)
        self._size = 0
        self._held = b""  # An unfinished tag.
        self._is_at_start = True

    def _find_in(self, data: bytes) -> str | None:
        if self._search is None:
            return None
        name = self._search.feed(data[: _LONGEST_SEARCH - self._size])
        self._size += len(data)
        if name is not None or self._size >= _LONGEST_SEARCH:
            self._search = None
        return name

    def make_utf8(self, data: bytes, is_last: bool) -> bytes:
        """For text that is written as UTF-8, whatever it was read from."""
        if self._search is None:
            return data
        data, self._held = self._held + data, b""
        tag = data.rfind(b"<")
        if not is_last and tag > data.rfind(b">") and len(data) - tag < _LONGEST_TAG:
            data, self._held = data[:tag], data[tag:]
        if self._is_at_start:
            data = _IN_XML_DECLARATION.sub(_as_utf8, data)
            self._is_at_start = not data.strip()
        name = self._find_in(data)
        if name not in (None, encodings.UTF_8):
            data = _IN_META.sub(_as_utf8, data)
        return data + self._held if self._search is None else data

    def check(self, data: bytes, encoding: str, is_changed: bool) -> None:
        """For a page that stays in the `encoding` which it declared before it was edited."""
        name = self._find_in(data)
        if is_changed and name not in (None, encoding):
            raise MarkupError(
                f"The page is written in its own encoding, {encoding}, but after the edits it "
                f"declares {name}. Leave the <meta> as it is, or pass normalize=True to convert "
                "the page to UTF-8."
            )


def _as_utf8(found: re.Match[bytes]) -> bytes:
    is_right = encodings.name_for(found[2].decode()) == encodings.UTF_8
    return found[0] if is_right else found[1] + b"utf-8"
