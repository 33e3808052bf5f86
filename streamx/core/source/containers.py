"""Recognising the files that hold pages: zip, tar, WARC and MHTML."""

import os
from collections.abc import Iterator
from itertools import chain
from typing import Any

from streamx.core.base import patterns
from streamx.core.source.compression import COMPRESSED

ZIP, TAR, WARC, MHTML = "zip", "tar", "WARC", "MHTML"

_SUFFIXES = {
    **dict.fromkeys([".zip", ".epub", ".wacz"], ZIP),
    **dict.fromkeys([".tar", ".tgz", ".tbz", ".tbz2", ".txz", ".tzst"], TAR),
    **dict.fromkeys([".mht", ".mhtml"], MHTML),
    ".warc": WARC,
}
_MAGIC = patterns.lazy(
    rb"(?s)(?P<zip>PK\x03\x04|PK\x05\x06)|(?P<WARC>WARC/)|(?P<tar>.{257}ustar(?:\0|  \0))"
)
_LONGEST_MAGIC = 265
_LONGEST_HEADER = 1 << 16
_HEADER_LINES = patterns.lazy(rb"(?:\xef\xbb\xbf)?[\r\n]*+(?:[\w-]++:.*\n(?:[ \t].*\n)*+)*+")
_IS_MIME = patterns.lazy(
    rb"(?ims)^content-type:\s*multipart/|\A(?=.*mime-version:)(?=.*^content-type:)"
)
_PART_OF_A_LINE = patterns.lazy(rb"(?:[\w-]*|[\w-]+:.*|[ \t].*)\Z")


def format_named(name: str) -> str | None:
    stem, suffix = os.path.splitext(name.lower())
    return _SUFFIXES.get(os.path.splitext(stem)[1] if suffix in COMPRESSED else suffix)


def recognise(pieces: Iterator[Any]) -> tuple[str | None, bytes, Iterator[Any]]:
    """Return the format that the content has, its first bytes, and all of `pieces` again."""
    taken = []
    start = b""
    format = None
    for piece in pieces:
        taken.append(piece)
        if not isinstance(piece, bytes | bytearray | memoryview):
            break
        start += piece[:_LONGEST_HEADER]
        if start.startswith(b"<") or (format := format_of(start)) or not needs_more(start):
            break
    return format, start, chain(taken, pieces)


def format_of(start: bytes) -> str | None:
    if magic := _MAGIC.match(start):
        return magic.lastgroup
    return MHTML if _IS_MIME.search(start[: _header_end(start)]) else None


def needs_more(start: bytes) -> bool:
    """Whether `start` is too short to tell. A tag settles it, unless it is in a header line."""
    if len(start) < _LONGEST_MAGIC and b"<" not in start:
        return True
    end = _header_end(start)
    is_indented_tag = start.lstrip().startswith(b"<")
    may_go_on = _PART_OF_A_LINE.match(start, end) is not None
    return may_go_on and not is_indented_tag and len(start) < _LONGEST_HEADER


def _header_end(start: bytes) -> int:
    lines = _HEADER_LINES.match(start, 0, _LONGEST_HEADER)
    return lines.end() if lines else 0
