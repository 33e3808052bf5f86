"""Every kind of source, as a run of chunks."""

import os
import re
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import IO, Any, Literal, Protocol, TypeAlias

from streamx.base import patterns
from streamx.base.errors import SourceError


class Readable(Protocol):
    def read(self, size: int, /) -> str | bytes: ...


Chunk: TypeAlias = str | bytes | bytearray | memoryview
Source: TypeAlias = Chunk | os.PathLike[str] | Readable | Iterable[Chunk]

CHUNK_SIZE = 1 << 17

_URL = patterns.lazy(r"(?:https?|ftp|file)://[^\s<>]+", re.IGNORECASE)
_PATH = patterns.lazy(
    r"(?:[^\s<>]+|(?:[~.]{0,2}/|[a-z]:\\)[^<>\n]+)\.(?:[sx]?html?|xml|svg|rss|atom)"
    r"(?:\.(?:gz|bz2|xz|zst))?",
    re.IGNORECASE,
)
_LONGEST_NAME = 4096
_USER = patterns.lazy(r"\A((?:\w+://)?)[^/]*@")
_MAGIC = {
    ".gz": patterns.lazy(rb"\x1f\x8b"),
    ".bz2": patterns.lazy(rb"BZh[1-9](?:1AY&SY|\x17rE8P\x90)"),
    ".xz": patterns.lazy(rb"\xfd7zXZ\0"),
    ".zst": patterns.lazy(rb"\x28\xb5\x2f\xfd|[\x50-\x5f]\x2a\x4d\x18"),
}
COMPRESSED = tuple(_MAGIC)
_LONGEST_MAGIC = 10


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


def without_password(url: str) -> str:
    return _USER.sub(r"\1...@", url)


def chunks_of(source: Source) -> Generator[Chunk, None, None]:
    """Closing the generator closes what it opened, and nothing that the caller did."""
    if isinstance(source, str | bytes | bytearray | memoryview):
        yield source
    elif isinstance(source, os.PathLike):
        yield from _read_path(os.fsdecode(source))
    elif hasattr(source, "read"):
        name = getattr(source, "name", None) or source
        pieces: Iterator[Chunk] = stored_in(source, name)
        first = next(pieces, "")
        pieces = chain([first], pieces)
        yield from pieces if isinstance(first, str) else _unpack_once(pieces, name)
    elif isinstance(source, Iterable):
        for chunk in source:  # noqa: UP028  `yield from` would close the caller's generator.
            yield chunk
    else:
        raise TypeError(
            "A source must be a str or bytes of markup, a Path, a file object or an iterable of "
            f"chunks, not {type(source).__name__}."
        )


def stored_in(file: Any, name: object) -> Generator[Chunk, None, None]:
    """Yield a file object's content as it is, compressed or not."""
    # `read1` returns what a pipe or socket has now, so that handlers need not wait for more.
    return _read_all(getattr(file, "read1", file.read), name)


def _read_path(path: str) -> Generator[Chunk, None, None]:
    try:
        with open(path, "rb") as file:
            suffix = _compression(file.peek(_LONGEST_MAGIC), path)
            with _decompressed(file, suffix) as content:
                yield from _read_all(content.read, path)
    except OSError as error:
        raise unreadable(path, error) from error


def unpacked(pieces: Iterator[bytes], name: str) -> Generator[Chunk, None, None]:
    """Undo the compression of a download: the transfer's, and then the file's own."""
    yield from _unpack_once(_unpack_once(pieces, name), name)


def _unpack_once(pieces: Iterator[Any], name: object) -> Generator[Chunk, None, None]:
    start = b""
    while len(start) < _LONGEST_MAGIC and b"<" not in start[:3] and (piece := next(pieces, b"")):
        start += piece
    suffix = _compression(start, name if isinstance(name, str) else "")
    if suffix:
        with _decompressed(Joined(start, pieces), suffix) as content:
            yield from _read_all(content.read1, name)
    elif start:
        yield start
        yield from pieces


class Joined:
    """Chunks as a file whose `read` does not wait for more than it must."""

    def __init__(self, start: bytes, rest: Iterator[bytes]) -> None:
        self._unread = bytearray(start)
        self._rest = rest

    def read(self, size: int) -> bytes:
        # gzip takes a short read of its two magic bytes for a fault.
        while len(self._unread) < min(size, 2) and (piece := next(self._rest, b"")):
            self._unread += piece
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data


def _compression(start: bytes, path: str) -> str:
    """Go by the content: browsers save unpacked pages under packed names, and the reverse."""
    if start.startswith(b"<"):
        return ""
    for suffix, magic in _MAGIC.items():
        if magic.match(start):
            return suffix
    if len(start) < _LONGEST_MAGIC and b"<" not in start and path.lower().endswith(COMPRESSED):
        raise unreadable(path, EOFError("the compressed data ends in its header"))
    return ""


def compressing(file: IO[bytes], path: str) -> IO[bytes]:
    """Return a file that writes to `file` in the format that the path's suffix names."""
    packed: IO[bytes] = _decompressed(file, os.path.splitext(path)[1].lower(), "wb")
    return packed


def _decompressed(file: Any, suffix: str, mode: Literal["rb", "wb"] = "rb") -> Any:
    if suffix == ".gz":
        import gzip

        return gzip.GzipFile("", mode, 6, file)
    if suffix == ".bz2":
        import bz2

        return bz2.open(file, mode)
    if suffix == ".xz":
        import lzma

        return lzma.open(file, mode)
    if suffix == ".zst":
        if sys.version_info >= (3, 14):
            from compression import zstd
        else:
            from backports import zstd
        return zstd.open(file, mode)
    return file


def _read_all(read: Callable[[int], Chunk | None], name: object) -> Generator[Chunk, None, None]:
    while True:
        try:
            chunk = read(CHUNK_SIZE)
        except (MemoryError, SourceError):
            raise
        except Exception as error:  # Each decompressor and transport has errors of its own.
            raise unreadable(name, error) from error
        if chunk is None:
            raise SourceError(f"{name!r} is non-blocking. Feed its chunks to a streamx.Parser.")
        if not chunk:
            return
        yield chunk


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
