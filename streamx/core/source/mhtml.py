"""MHTML (RFC 2557): a page that was saved with its frames and pictures, as one MIME message.

The standard library reads the headers and decodes the bodies. Its own parser of messages would
hold the whole file, so the parts are cut out here.
"""

import binascii
import codecs
import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from email.parser import HeaderParser
from functools import partial
from itertools import chain
from urllib.parse import urljoin

from streamx.core.base.errors import SourceError
from streamx.core.source import headers
from streamx.core.source.chunks import unreadable
from streamx.core.source.compression import CHUNK_SIZE
from streamx.core.source.reader import Reader

_DEEPEST = 20  # Multiparts inside each other. A mail has three.
_LONGEST_PADDING = 200  # White space after a boundary or a soft line break.
_PADDED_SOFT_BREAK = re.compile(rb"=[ \t]{1,%d}(?=\r?\n)" % _LONGEST_PADDING)
_UNFINISHED_ESCAPE = re.compile(rb"=(?:[ \t]*\r?|.)\Z")


class Part:
    """`body` can be read only until the next part is asked for."""

    def __init__(self, fields: Message, base: str, body: Iterator[bytes], is_start: bool) -> None:
        self.media_type, self.encoding = headers.content_type(fields.get_all("Content-Type", []))
        self.location = _location(fields, base)
        # A frame with no address of its own has one in the scheme `cid:`.
        url = self.location if self.location and not self.location.startswith("cid:") else base
        self.url = url if "://" in url else None
        self.body = body
        self.is_start = is_start  # Whether it is the main part; the others are its resources.

    @property
    def is_page(self) -> bool:
        """XML counts only as the main part. Other XML is metadata, such as Word's list of files."""
        if self.is_start:
            return headers.is_page_type(self.media_type)
        return self.media_type in ("text/html", "application/xhtml+xml")


def parts_in(pieces: Iterator[bytes], name: str) -> Iterator[Part]:
    reader = Reader(pieces)
    try:
        if reader.peek(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8:
            reader.read(len(codecs.BOM_UTF8))
        reader.skip_line_breaks()
        fields = _fields_in(reader.read_header())
        if "Content-Type" not in fields:
            raise OSError("it does not start with the header of an MHTML file")
        base = _location(fields, "") if fields.get_content_maintype() == "multipart" else ""
        body = iter(partial(reader.read, CHUNK_SIZE), b"")
        yield from _parts(fields, body, name, base, True, 0)
    except (OSError, EOFError) as error:
        raise unreadable(name, error) from error


def main_part(pieces: Iterator[bytes], name: str) -> Part:
    """Return the page that a browser would show."""
    for part in parts_in(pieces, name):
        if part.is_start and part.is_page:
            return part
    raise SourceError(
        f"Cannot read {name!r}: it is a MIME message whose main part is not a page. To read any "
        "pages that are attached, pass its Path to streamx.extract_many."
    )


def _parts(
    fields: Message, body: Iterator[bytes], name: str, base: str, is_start: bool, depth: int
) -> Iterator[Part]:
    if fields.get_content_maintype() != "multipart":
        yield Part(fields, base, _decoded(body, fields, name), is_start)
        return
    boundary = fields.get_boundary("").encode()
    if not boundary or depth > _DEEPEST:
        raise OSError("a multipart has no boundary, or is nested too deeply")
    start = str(fields.get_param("start", "")).strip("<>")
    are_equals = fields.get_content_subtype() == "alternative"
    for index, part in enumerate(_split(body, boundary)):
        inner = _fields_in(part.read_header(may_end_input=True))  # If the part has no body.
        is_main = inner.get("Content-ID", "").strip("<> ") == start if start else index == 0
        is_main = is_start and (is_main or are_equals)
        content = iter(partial(part.read, CHUNK_SIZE), b"")
        yield from _parts(inner, content, name, base, is_main, depth + 1)


def _split(body: Iterator[bytes], boundary: bytes) -> Iterator[Reader]:
    """Yield each part of a multipart, with its header."""
    line = b"\n--" + boundary
    delimiter = re.compile(re.escape(line) + rb"(?:--|[ \t]{0,%d}\r?\n)" % _LONGEST_PADDING)
    longest = len(line) + _LONGEST_PADDING + len(b"\r\n")
    reader = Reader(chain([b"\n"], body))
    part = Reader(reader.read_until(delimiter, longest))  # The preamble.
    while True:
        while part.read(CHUNK_SIZE):
            pass
        reader.read(len(line))
        if reader.peek(2) == b"--":
            return
        while reader.read(1) != b"\n":
            pass
        part = Reader(_without_last_return(reader.read_until(delimiter, longest)))
        yield part


def _without_last_return(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """The line break before a boundary belongs to the boundary."""
    held = b""
    for piece in pieces:
        piece = held + piece
        held = b"\r" if piece.endswith(b"\r") else b""
        yield piece.removesuffix(held)


def _fields_in(header: bytes) -> Message:
    return HeaderParser().parsestr(header.decode("utf-8", "replace"))


def _location(fields: Message, base: str) -> str:
    """A long URL is folded over several lines."""
    location = re.sub(r"\s*\n\s*", "", fields.get("Content-Location", "")).strip()
    with suppress(ValueError):
        return location if ":" in location or not location else urljoin(base, location)
    return location


def _decoded(body: Iterator[bytes], fields: Message, name: str) -> Iterator[bytes]:
    coding = fields.get("Content-Transfer-Encoding", "").strip().lower()
    try:
        if coding == "base64":
            yield from _from_base64(body)
        elif coding == "quoted-printable":
            yield from _from_quoted_printable(body)
        elif coding in ("", "7bit", "8bit", "binary"):
            yield from body
        else:
            raise OSError(f"a part has the unknown transfer encoding {coding!r}")
    except (OSError, EOFError, binascii.Error) as error:
        raise unreadable(name, error) from error


def _from_base64(body: Iterator[bytes]) -> Iterator[bytes]:
    held = b""
    for piece in body:
        piece = held + piece.translate(None, b" \t\r\n")
        end = len(piece) - len(piece) % 4
        held = piece[end:]
        yield binascii.a2b_base64(piece[:end], strict_mode=True)
    yield binascii.a2b_base64(held, strict_mode=True)


def _from_quoted_printable(body: Iterator[bytes]) -> Iterator[bytes]:
    held = b""
    for piece in body:
        piece = held + piece
        escape = _UNFINISHED_ESCAPE.search(piece, max(len(piece) - _LONGEST_PADDING - 2, 0))
        end = escape.start() if escape else len(piece)
        held = piece[end:]  # It may continue in the next piece.
        yield binascii.a2b_qp(_PADDED_SOFT_BREAK.sub(b"=", piece[:end]))
    yield binascii.a2b_qp(held)
