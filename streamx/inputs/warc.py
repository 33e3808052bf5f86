"""The pages in a WARC archive.

FastWARC splits the records. The rest is done around it, because it does not report an archive or a
body that is cut short, gives up on the archive at one body that it cannot decode, and unpacks a
body without bound.
"""

import base64
import hashlib
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from streamx.base.errors import LimitError, SourceError, StreamxError
from streamx.base.extras import require
from streamx.base.limits import Limits
from streamx.inputs.page import OnRead, Page, open_content
from streamx.source import chunks, compression, headers, kinds
from streamx.source.compression import CHUNK_SIZE

_PAGE_TYPES = re.compile(r"text/html|(?:text|application)/(?:.+\+)?xml")
_STATUS = re.compile(r"\s*HTTP/[\d.]+\s+(\d{3})\b", re.IGNORECASE)
_FIELD = re.compile(r"^((?:content|transfer)-[a-z]+)[ \t]*:(.*(?:\n[ \t].*)*)", re.I | re.M)
_HEAD_END = re.compile(rb"\n\r?\n")
_CHUNK_HEADER = re.compile(rb"[0-9a-fA-F]+ *(?:;[^\r\n]*)?\r\n")
_LONGEST_HEADER = 1 << 20
_DIGESTS = ("md5", "sha1", "sha256", "sha512")

_Fields = defaultdict[str, list[str]]


def pages_in(archive: Page, on_read: OnRead, limits: Limits) -> Iterator[Page]:
    """Yield each successful response, and each stored resource, that is HTML or XML."""
    # Compression has a checksum of its own, and some crawlers write wrong digests.
    checks_digests = not kinds.split_compression(archive.file_name)[1]
    try:
        warc = _library("warc")
        with open_content(archive, on_read, limits) as (pieces, _):
            stream = _Stream(pieces)
            records = warc.ArchiveIterator(
                stream, parse_http=False, stream_detect=False, max_header_len=_LONGEST_HEADER
            )
            for record in records:
                if (page := _page_of(record, checks_digests, limits)) is not None:
                    yield page
            if not stream.last_bytes.endswith((b"\r\n\r\n", b"\n\n")):
                raise EOFError("the archive ends before a record does")
    except StreamxError as error:
        yield Page(archive.name, error)
    except (OSError, EOFError) as error:
        yield Page(archive.name, chunks.unreadable(archive.name, error))


def _library(module: str) -> Any:
    return require(f"fastwarc.{module}", "warc", "Reading a WARC archive")


def _page_of(record: Any, checks_digest: bool, limits: Limits) -> Page | None:
    """A fault of the archive is raised, and one of this record alone becomes its page."""
    if not record.headers.get("Content-Length", "").isdigit():
        raise EOFError("a record's header has no length")
    if "WARC-Type" not in record.headers:
        raise OSError("a record's header has no type")
    if record.headers["WARC-Type"].lower() not in ("response", "resource"):
        _Block(record, False).finish()
        return None
    url = record.headers.get("WARC-Target-URI", "").strip("<>")  # wget adds the brackets.
    block = _Block(record, checks_digest)
    try:
        page = _read_page(record.headers, block, url, limits)
    except _RecordError as fault:
        page = Page(url, fault.args[0])
    if not block.finish():
        reason = "The record does not match its digest. The archive is corrupt: get a sound copy."
        return Page(url, SourceError(reason))
    return page


class _RecordError(Exception):
    """Carries the error of one record, to tell it from that of the stream that it is read from."""


def _read_page(record: Any, block: "_Block", url: str, limits: Limits) -> Page | None:
    status, fields = 200, _Fields(list)
    media, encoding = headers.content_type(record.get_multiple("Content-Type"))
    if media == "application/http" or block.start.startswith(b"HTTP/"):
        status, fields = _read_head(block)
        media, encoding = headers.content_type(fields["content-type"])
    if not 200 <= status < 300 or (media and not _PAGE_TYPES.fullmatch(media)):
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
    return Page(url, body, url=url, encoding=encoding)


def _read_head(block: "_Block") -> tuple[int, _Fields]:
    """Return the status and the fields about the body, past any `100 Continue`."""
    while True:
        head = block.read_head()
        status = _STATUS.match(head)
        if status is None:
            raise _RecordError(SourceError("The record holds no HTTP response. Fetch it anew."))
        if status[1] == "101" or not status[1].startswith("1"):
            break
    fields = _Fields(list)
    for name, value in _FIELD.findall(head):
        fields[name.lower()].append(" ".join(value.split()))
    return int(status[1]), fields


def _is_coded(fields: _Fields) -> bool:
    return bool(fields["transfer-encoding"] or fields["content-encoding"])


def _why_partial(record: Any, status: int, fields: _Fields, size: int) -> str | None:
    if (reason := record.get("WARC-Truncated")) is not None:
        return f"the crawler cut it short ({reason})"
    if record.get("WARC-Segment-Number") is not None:
        return "the crawler split it over several records"
    if headers.is_part(status, "".join(fields["content-range"])):
        return "the server sent a range of it"
    # A crawler that undoes a coding may keep the length that it had.
    if not _is_coded(fields):
        length = "".join(fields["content-length"][:1])
        if re.fullmatch(r"[0-9]{1,20}", length) and size < int(length):
            return f"the crawler got {size:,} of its {int(length):,} bytes"
    return None


def _decoded(body: bytes, fields: _Fields, url: str, limits: Limits) -> bytes:
    """The last gzip or zstd is left for whoever opens the page, who knows it by its content."""
    # Some crawlers join the chunks, or unpack the body, and keep the header.
    if "chunked" in ",".join(fields["transfer-encoding"]).lower() and _CHUNK_HEADER.match(body):
        body = _library("stream_io").ChunkedReader(io.BytesIO(body)).read()
    codings = headers.codings(fields["content-encoding"])
    if {"br", "deflate"}.isdisjoint(codings):
        return body
    packed = len(body)
    for coding in codings:
        if not body or kinds.looks_like_markup(body):
            break
        if coding == "br":
            reader = _library("stream_io").BrotliReader(io.BytesIO(body))
            pieces: Iterator[bytes] = iter(partial(reader.read, CHUNK_SIZE), b"")
        else:  # That layer knows gzip and zstd too.
            pieces = compression.Unpacker(url, limits, [compression.DEFLATE]).drain([body])
        body = _joined(pieces, packed, url, limits)
    return body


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

    def __init__(self, record: Any, checks_digest: bool) -> None:
        self._reader = record.reader
        self.length: int = record.content_length
        self._size = 0
        label: str = record.headers.get("WARC-Block-Digest", "") if checks_digest else ""
        algorithm, _, self._digest = label.lower().partition(":")
        algorithm = algorithm.replace("-", "")
        self._hash = None
        if algorithm in _DIGESTS:
            self._hash = hashlib.new(algorithm, usedforsecurity=False)
        self.start = self._read(CHUNK_SIZE)  # What has been read and not yet taken.

    def _read(self, size: int) -> bytes:
        data: bytes = self._reader.read(size)
        self._size += len(data)
        if self._hash is not None:
            self._hash.update(data)
        return data

    def read_head(self) -> str:
        """Take the lines up to the first empty one."""
        while not (end := _HEAD_END.search(self.start)) and len(self.start) < _LONGEST_HEADER:
            if not (more := self._read(CHUNK_SIZE)):
                break
            self.start += more
        size = end.end() if end else len(self.start)
        head, self.start = self.start[:size], self.start[size:]
        return head.decode("latin-1")

    def read_rest(self) -> bytes:
        return b"".join([self.start, *iter(partial(self._read, CHUNK_SIZE), b"")])

    def finish(self) -> bool:
        """Return whether the digest fits, if there is one in a known form."""
        while self._read(CHUNK_SIZE):
            pass
        if self._size < self.length:
            raise EOFError("the archive ends in a record")
        if self._hash is None:
            return True
        given = self._digest.rstrip("=")
        forms = self._hash.hexdigest(), base64.b32encode(self._hash.digest()).decode().rstrip("=")
        return all(given == form.lower() for form in forms if len(form) == len(given))


class _Stream:
    """Chunks as a file whose `read` does not wait for more than it must."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        self._pieces = pieces
        self._unread = io.BytesIO()
        self._position = 0
        self.last_bytes = b""

    def read(self, size: int) -> bytes:
        data = self._unread.read(size)
        if not data and (piece := next(self._pieces, b"")):
            self._unread = io.BytesIO(piece)
            self.last_bytes = (self.last_bytes + piece[-4:])[-4:]
            data = self._unread.read(size)
        self._position += len(data)
        return data

    def tell(self) -> int:
        return self._position
