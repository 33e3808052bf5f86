"""Reads every kind of source as an iterator of chunks."""

import io
import os
import re
import sys
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from functools import lru_cache
from itertools import chain
from typing import Any, Protocol, TypeAlias

from streamx.core.base import patterns
from streamx.core.base.errors import SourceError
from streamx.core.base.limits import DEFAULT_LIMITS, Limits
from streamx.core.records.arena import View
from streamx.core.source.compression import CHUNK_SIZE, unpacked


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Chunk: TypeAlias = str | bytes | bytearray | memoryview
Source: TypeAlias = Chunk | os.PathLike[str] | Readable | Iterable[Chunk] | View

_URL = patterns.lazy(r"(?:https?|ftp|file)://[^\s<>]+", re.IGNORECASE)
_PATH = patterns.lazy(
    r"(?:[^\s<>]+|(?:[~.]{0,2}/|[a-z]:\\)[^<>\n]+)\.(?:[sx]?html?|xml|svg|rss|atom)"
    r"(?:\.(?:gz|bz2|xz|zst))?",
    re.IGNORECASE,
)
# What to pass for a response of each library. Alone, it would lose the charset and the URL.
_BODY_OF_RESPONSE = {
    "httpx": "response.content, content_type=response.headers.get('content-type'), "
    "encoding=response.charset_encoding, base_url=str(response.url)",
    "requests": "response.content, content_type=response.headers.get('content-type'), "
    "base_url=response.url, and encoding=response.encoding if that header names a charset",
    "scrapy": "response.text, base_url=response.url",
}
# How to get markup from another parser's node. Read as a file or as chunks, it would seem empty.
_MARKUP_OF_NODE = {
    ("bs4", "PageElement"): "str(tag)",
    ("lxml", "_Element"): "lxml.etree.tostring(element), or lxml.html.tostring(element) for HTML",
    ("lxml", "_ElementTree"): "lxml.etree.tostring(tree), or lxml.html.tostring(tree) for HTML",
    ("parsel", "Selector"): "selector.get()",
}
_LONGEST_NAME = 4096
_USER = patterns.lazy(r"\A((?:\w+://)?)[^/]*@")


def refuse_name(markup: str) -> None:
    """A path or URL passed as a `str` would quietly parse as a page of one word."""
    if len(markup) > _LONGEST_NAME or "<" in markup:
        return
    name = markup.strip()
    if _URL.fullmatch(name):
        name = without_password(name)
        advice = f"To read that URL, pass streamx.fetch({name!r})"
    elif _PATH.fullmatch(name):
        advice = f"To read that file, pass pathlib.Path({name!r})"
    else:
        return
    raise SourceError(
        f"A str is markup, and {name!r} looks like a name. {advice}; "
        "to parse it as text, pass fragment='body'."
    )


@lru_cache(maxsize=64)
def refuse_foreign(source_type: type) -> None:
    """Say what to pass in place of another library's response or node."""
    for kind in source_type.__mro__:
        library = kind.__module__.partition(".")[0]
        if kind.__name__ == "Response" and library in _BODY_OF_RESPONSE:
            raise TypeError(
                f"A response from {library} is not a source. Pass its body and what is known "
                f"about it: {_BODY_OF_RESPONSE[library]}"
            )
        if markup := _MARKUP_OF_NODE.get((library, kind.__name__)):
            raise TypeError(f"A node from {library} is not a source. Pass its markup: {markup}")


def without_password(url: str) -> str:
    return _USER.sub(r"\1...@", url)


def chunks_of(source: Source, limits: Limits = DEFAULT_LIMITS) -> Generator[Chunk, None, None]:
    """Closing the generator closes the files that it opened, but not the caller's."""
    with closing(stored_in(source)) as pieces:
        if isinstance(source, os.PathLike):
            yield from unpacked_if_bytes(pieces, os.fsdecode(source), limits)
        elif hasattr(source, "read"):
            yield from unpacked_if_bytes(pieces, str(_name_of(source)), limits)
        else:
            yield from pieces


def unpacked_if_bytes(
    pieces: Iterator[Any], name: str, limits: Limits, may_be_archive: bool = False
) -> Generator[Chunk, None, None]:
    first = next(pieces, b"")
    pieces = chain([first], pieces)
    yield from pieces if isinstance(first, str) else unpacked(pieces, name, limits, may_be_archive)


def stored_in(source: Source) -> Generator[Chunk, None, None]:
    """Yield a source's content as it is, compressed or not."""
    if isinstance(source, str | bytes | bytearray | memoryview):
        yield source
    elif isinstance(source, os.PathLike):
        yield from read_path(os.fsdecode(source))
    elif hasattr(source, "read"):
        yield from _read_file(source, _name_of(source))
    elif isinstance(source, Iterable):
        for chunk in source:
            if not isinstance(chunk, (bytes, str, bytearray, memoryview)):
                raise TypeError(
                    f"A chunk of input must be bytes or a str, not {type(chunk).__name__}. "
                    "For several pages or nodes, make one call for each."
                )
            yield chunk
    else:
        raise TypeError(
            "A source must be a str or bytes of markup, a Path, a file object or an iterable of "
            f"chunks, not {type(source).__name__}."
        )


def read_path(path: str) -> Generator[Chunk, None, None]:
    try:
        with open(path, "rb", buffering=0) as file:
            yield from _read_file(file, path)
    except OSError as error:
        raise unreadable(path, error) from error


def _name_of(file: Any) -> object:
    return getattr(file, "name", None) or file


def _read_file(file: Any, name: object) -> Generator[Chunk, None, None]:
    # `read1` returns what a pipe or socket has now, so that handlers need not wait for more.
    read = getattr(file, "read1", file.read)
    size = CHUNK_SIZE
    while True:
        try:
            chunk = read(size)
            if chunk == b"":
                chunk = _past_the_end(file)
        except (MemoryError, SourceError):
            raise
        except Exception as error:  # Each decompressor and transport has errors of its own.
            raise unreadable(name, error) from error
        if chunk is None:
            raise SourceError(
                f"Cannot read {name!r}: it is non-blocking, and has nothing yet. Make it blocking, "
                "or feed its chunks to a streamx.Parser."
            )
        if not chunk:
            return
        if len(chunk) == CHUNK_SIZE:  # In a large file, each chunk's Python calls begin to count.
            size = 2 * CHUNK_SIZE
        yield chunk


def _past_the_end(file: Any) -> bytes | None:
    """Check an empty read: non-blocking files and cut HTTP responses also return b""."""
    if isinstance(file, io.BufferedReader) and not file.isatty():
        return file.read(1)  # Unlike `read1`, it returns None if it would block.
    http = sys.modules.get("http.client")
    if http is not None and isinstance(file, http.HTTPResponse) and file.length:
        raise EOFError(f"the connection closed {file.length:,} bytes before the body's end")
    return b""


def unreadable(name: object, error: Exception) -> SourceError:
    if isinstance(error, EOFError):
        advice = "It is truncated: get a whole copy."
    elif isinstance(error, UnicodeError):
        advice = "Open it in binary mode, or pass its Path, and streamx finds its encoding."
    elif isinstance(error, FileNotFoundError | IsADirectoryError | PermissionError):
        advice = "Check the path, and that it is a file that you may read."
    else:
        advice = "Check that it is whole and readable."
    cause = getattr(error, "strerror", None) or error
    return SourceError(f"Cannot read {name!r}: {cause}. {advice}")
