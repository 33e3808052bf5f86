"""The pages in a WARC archive.

The records are split here. FastWARC takes a record with `content-length` in lower case for an empty
one, and does not report an archive or a body that is cut short.
"""

import base64
import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial

from streamx.batch.inputs.page import Page
from streamx.core.base.errors import LimitError, SourceError, StreamxError
from streamx.core.base.extras import require
from streamx.core.base.limits import Limits
from streamx.core.source import chunks, compression, headers, kinds
from streamx.core.source.compression import CHUNK_SIZE
from streamx.core.source.reader import LONGEST_HEADER, Reader

_STATUS = re.compile(r"\s*HTTP/[\d.]+\s+(\d{3})\b", re.IGNORECASE)
_FIELD = re.compile(r"^((?:content|transfer)-[a-z]+)[ \t]*:(.*(?:\n[ \t].*)*)", re.I | re.M)
_RECORD_FIELD = re.compile(r"^([^\s:]+)[ \t]*:(.*(?:\n[ \t].*)*)", re.M)
_HEAD_END = re.compile(rb"\n\r?\n")
_CHUNK_HEADER = re.compile(rb"([0-9a-fA-F]+)[ \t]*(?:;[^\r\n]*)?\r?\n")
_CHUNK_END = re.compile(rb"\r?\n")
_LENGTH = re.compile(r"[0-9]{1,20}")
_DIGESTS = ("md5", "sha1", "sha256", "sha512")

_Fields = defaultdict[str, list[str]]


def pages_in(pieces: Iterator[bytes], name: str, limits: Limits) -> Iterator[Page]:
    """Yield each successful response, and each stored resource, that is HTML or XML."""
    # Compression has a checksum of its own, and some crawlers write wrong digests.
    checks_digests = not kinds.split_compression(name)[1]
    reader = Reader(pieces)
    reader.skip_line_breaks()
    while True:
        header = reader.read_header()
        if not header.startswith(b"WARC/"):
            raise OSError("a record does not start with a WARC header")
        record = _fields_in(header.decode("utf-8", "replace"), _RECORD_FIELD)
        if (page := _page_of(record, reader, checks_digests, limits)) is not None:
            yield page
        ending = reader.skip_line_breaks()
        if not reader.peek(1):
            if not ending.endswith((b"\r\n\r\n", b"\n\n")):
                raise EOFError("the archive ends before a record does")
            return


def _fields_in(header: str, field: re.Pattern[str]) -> _Fields:
    """The names are in lower case, and folded lines are joined."""
    fields = _Fields(list)
    for name, value in field.findall(header):
        fields[name.lower()].append(" ".join(value.split()) if "\n" in value else value.strip())
    return fields


def _first(fields: _Fields, name: str) -> str:
    return "".join(fields[name][:1])


def _page_of(record: _Fields, reader: Reader, checks_digest: bool, limits: Limits) -> Page | None:
    """Raise if the archive is damaged. If only this record is, return a page with the error."""
    if not _LENGTH.fullmatch(_first(record, "content-length")):
        raise EOFError("a record's header has no length")
    if not record["warc-type"]:
        raise OSError("a record's header has no type")
    if _first(record, "warc-type").lower() not in ("response", "resource"):
        _Block(record, reader, False).finish()
        return None
    url = _first(record, "warc-target-uri").strip("<>")  # wget adds the brackets.
    block = _Block(record, reader, checks_digest)
    try:
        page = _read_page(record, block, url, limits)
    except _RecordError as fault:
        page = Page(url, fault.args[0])
    if not block.finish():
        reason = "The record does not match its digest. The archive is corrupt: get a new copy."
        return Page(url, SourceError(reason))
    return page


class _RecordError(Exception):
    """Wraps an error in one record, to distinguish it from an error in the archive."""


def _read_page(record: _Fields, block: "_Block", url: str, limits: Limits) -> Page | None:
    status, fields = 200, _Fields(list)
    media, encoding = headers.content_type(record["content-type"])
    if media == "application/http" or block.start.startswith(b"HTTP/"):
        status, fields = _read_head(block)
        media, encoding = headers.content_type(fields["content-type"])
    if not 200 <= status < 300 or (media and not headers.is_page_type(media)):
        return None
    if not (media or _is_coded(fields) or kinds.looks_like_markup(block.start)):
        return None
    if block.length > limits.buffer:
        raise _RecordError(_too_large(limits))
    body = block.read_rest()
    if cause := _why_partial(record, status, fields, len(body)):
        raise _RecordError(SourceError(f"This is only a part of the page: {cause}. Fetch it anew."))
    try:
        body = _decoded(body, fields, url, limits)
        if not media:
            start = next(compression.unpacked(iter([body]), "", limits), b"")
            if not kinds.looks_like_markup(start):
                return None
    except compression.NotAPageError:
        return None
    except (OSError, EOFError) as error:
        raise _RecordError(chunks.unreadable(url, error)) from None
    except StreamxError as error:
        raise _RecordError(error) from None
    return Page(url, body, url=url, encoding=encoding, media_type=media or None)


def _read_head(block: "_Block") -> tuple[int, _Fields]:
    """Return the status and the fields about the body, past any `100 Continue`."""
    while True:
        head = block.read_head()
        status = _STATUS.match(head)
        if status is None:
            raise _RecordError(SourceError("The record holds no HTTP response. Fetch it anew."))
        if status[1] == "101" or not status[1].startswith("1"):
            break
    return int(status[1]), _fields_in(head, _FIELD)


def _is_coded(fields: _Fields) -> bool:
    return bool(fields["transfer-encoding"] or fields["content-encoding"])


def _why_partial(record: _Fields, status: int, fields: _Fields, size: int) -> str | None:
    if record["warc-truncated"]:
        return f"the crawler cut it short ({record['warc-truncated'][0]})"
    if record["warc-segment-number"]:
        return "the crawler split it over several records"
    if headers.is_part(status, "".join(fields["content-range"])):
        return "the server sent a range of it"
    # A crawler that undoes a coding may keep the length that it had.
    if not _is_coded(fields):
        length = _first(fields, "content-length")
        if _LENGTH.fullmatch(length) and size < int(length):
            return f"the crawler got {size:,} of its {int(length):,} bytes"
    return None


def _decoded(body: bytes, fields: _Fields, url: str, limits: Limits) -> bytes:
    """Undo HTTP's codings, except a last gzip or zstd, which is undone when the page is opened."""
    # Some crawlers join the chunks, or unpack the body, and keep the header.
    if "chunked" in ",".join(fields["transfer-encoding"]).lower() and _CHUNK_HEADER.match(body):
        body = b"".join(_chunks_in(body))
    codings = headers.codings(fields["content-encoding"])
    if {"br", "deflate"}.isdisjoint(codings):
        return body
    packed = len(body)
    for coding in codings:
        if not body or kinds.looks_like_markup(body):
            break
        if coding == "br":
            pieces = _from_brotli(body)
        else:  # That layer knows gzip and zstd too.
            pieces = compression.Unpacker(url, limits, [compression.DEFLATE]).drain([body])
        body = _joined(pieces, packed, url, limits)
    return body


def _chunks_in(body: bytes) -> Iterator[bytes]:
    """Like browsers, accept a bare LF as the end of a line."""
    position = 0
    while header := _CHUNK_HEADER.match(body, position):
        if not (size := int(header[1], 16)):
            return
        position = min(header.end() + size, len(body))
        if not (end := _CHUNK_END.match(body, position)):
            break
        yield body[header.end() : position]
        position = end.end()
    if b"\n" in body[position:]:
        raise OSError("a chunk of the body does not have the size that it states")
    raise EOFError("the body ends before its last chunk")


def _from_brotli(body: bytes) -> Iterator[bytes]:
    brotli = require("brotli", "warc", "A page that is packed with Brotli")
    decompressor = brotli.Decompressor()
    try:
        while piece := decompressor.process(body, output_buffer_limit=CHUNK_SIZE):
            yield piece
            body = b""
    except brotli.error:
        raise OSError("the Brotli data is not valid") from None
    if not decompressor.is_finished():
        raise EOFError("the Brotli data ends too soon")


def _joined(pieces: Iterable[bytes], packed: int, url: str, limits: Limits) -> bytes:
    body = io.BytesIO()
    for piece in pieces:
        body.write(piece)
        compression.check_expansion(url, packed, body.tell(), limits)
        if body.tell() > limits.buffer:
            raise _too_large(limits)
    return body.getvalue()


def _too_large(limits: Limits) -> LimitError:
    return LimitError(
        f"A page of an archive is held whole, and this one passes the limit "
        f"buffer={limits.buffer:,}. If it is sound, pass limits=streamx.Limits(buffer=...) "
        "with more."
    )


class _Block:
    """A record's content, which is checked against its length and its digest."""

    def __init__(self, record: _Fields, reader: Reader, checks_digest: bool) -> None:
        self._reader = reader
        self.length = int(_first(record, "content-length"))
        self._size = 0
        label = _first(record, "warc-block-digest") if checks_digest else ""
        algorithm, _, self._digest = label.lower().partition(":")
        algorithm = algorithm.replace("-", "")
        self._hash = None
        if algorithm in _DIGESTS:
            self._hash = hashlib.new(algorithm, usedforsecurity=False)
        reader.peek(min(self.length, CHUNK_SIZE))
        self.start = self._read(CHUNK_SIZE)  # What has been read and not yet taken.

    def _read(self, size: int) -> bytes:
        data = self._reader.read(min(size, self.length - self._size))
        self._size += len(data)
        if self._hash is not None:
            self._hash.update(data)
        return data

    def read_head(self) -> str:
        """Take the lines up to the first empty one."""
        while not (end := _HEAD_END.search(self.start)) and len(self.start) < LONGEST_HEADER:
            if not (more := self._read(CHUNK_SIZE)):
                break
            self.start += more
        size = end.end() if end else len(self.start)
        head, self.start = self.start[:size], self.start[size:]
        return head.decode("latin-1")

    def read_rest(self) -> bytes:
        return b"".join([self.start, *iter(partial(self._read, CHUNK_SIZE), b"")])

    def finish(self) -> bool:
        """Return whether the digest matches, if there is one in a known form."""
        while self._read(CHUNK_SIZE):
            pass
        if self._size < self.length:
            raise EOFError("the archive ends in a record")
        if self._hash is None:
            return True
        given = self._digest.rstrip("=")
        forms = self._hash.hexdigest(), base64.b32encode(self._hash.digest()).decode().rstrip("=")
        return all(given == form.lower() for form in forms if len(form) == len(given))
