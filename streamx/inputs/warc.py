"""The pages in a WARC archive.

FastWARC does not report an archive or a body that is cut short, and gives up on the archive at
one body that it cannot decode. So it splits the records, and decoding is done around it.
"""

import io
import re
from collections.abc import Iterator
from email.message import Message
from typing import Any

from streamx.base.errors import SourceError, StreamxError
from streamx.base.extras import require
from streamx.inputs import kinds
from streamx.inputs.page import OnRead, Page, open_content
from streamx.source import chunks, encodings

_PAGE_TYPES = re.compile(r"text/html|(?:text|application)/(?:.+\+)?xml")
_CHUNK_HEADER = re.compile(rb"[0-9a-fA-F]+ *(?:;[^\r\n]*)?\r\n")
_LONGEST_HEADER = 1 << 20


def pages_in(archive: Page, on_read: OnRead) -> Iterator[Page]:
    """Yield each successful response, and each stored resource, that is HTML or XML."""
    try:
        warc = _library("warc")
        with open_content(archive, on_read) as (pieces, _):
            records = warc.ArchiveIterator(
                _Stream(pieces),
                parse_http=False,
                stream_detect=False,
                max_header_len=_LONGEST_HEADER,
            )
            for record in records:
                if (page := _page_of(record)) is not None:
                    yield page
    except StreamxError as error:
        yield Page(archive.name, error)
    except (OSError, EOFError) as error:
        yield Page(archive.name, chunks.unreadable(archive.name, error))


def _library(module: str) -> Any:
    return require(f"fastwarc.{module}", "warc", "Reading a WARC archive")


def _page_of(record: Any) -> Page | None:
    if record.headers.get("Content-Length") is None:
        raise EOFError("the archive ends in a record's header")
    if record.headers.get("WARC-Type") not in ("response", "resource"):
        _skip(record)
        return None
    url = (record.headers.get("WARC-Target-URI") or "").strip("<>")  # wget adds the brackets.
    headers = record.headers
    if record.is_http:
        record.parse_http(auto_decode="none", max_header_len=_LONGEST_HEADER, quirks_mode=True)
        headers = record.http_headers
    content_type = Message()
    content_type["Content-Type"] = declared = headers.get("Content-Type") or ""
    is_success = not record.is_http or 200 <= (headers.status_code or 0) < 300
    if not is_success or (declared and not _PAGE_TYPES.fullmatch(content_type.get_content_type())):
        _skip(record)
        return None
    body = record.reader.read()
    _check_whole(record, len(body))
    if reason := record.headers.get("WARC-Truncated"):
        return Page(url, SourceError(f"The crawler cut this page short ({reason}). Fetch it anew."))
    try:
        body = _decoded(body, headers)
    except (OSError, EOFError) as error:
        return Page(url, chunks.unreadable(url, error))
    if not (declared or kinds.looks_like_markup(body)):
        return None
    encoding = encodings.name_for(content_type.get_content_charset() or "")
    return Page(url, body, url=url, encoding=encoding)


def _skip(record: Any) -> None:
    _check_whole(record, record.consume())


def _check_whole(record: Any, size: int) -> None:
    if size < record.content_length:
        raise EOFError("the archive ends in a record")


def _decoded(body: bytes, headers: Any) -> bytes:
    """gzip and zstd are left: they are known by their content when the page is opened."""
    # Some crawlers join the chunks and keep the header.
    if "chunked" in (headers.get("Transfer-Encoding") or "").lower() and _CHUNK_HEADER.match(body):
        body = _library("stream_io").ChunkedReader(io.BytesIO(body)).read()
    coding = (headers.get("Content-Encoding") or "").strip().lower()
    if coding not in ("br", "deflate") or kinds.looks_like_markup(body):
        return body
    if coding == "br":
        return bytes(_library("stream_io").BrotliReader(io.BytesIO(body)).read())
    return _inflated(body)


def _inflated(body: bytes) -> bytes:
    import zlib

    is_wrapped = body[:1] != b"" and body[0] & 0x0F == 8  # Servers send it both ways.
    try:
        return zlib.decompress(body, zlib.MAX_WBITS if is_wrapped else -zlib.MAX_WBITS)
    except zlib.error as error:
        raise OSError(str(error)) from None


class _Stream(chunks.Joined):
    """FastWARC also asks its file for the position."""

    def __init__(self, pieces: Iterator[bytes]) -> None:
        super().__init__(b"", pieces)
        self._position = 0

    def read(self, size: int) -> bytes:
        data = super().read(size)
        self._position += len(data)
        return data

    def tell(self) -> int:
        return self._position
