"""Reading a source a second time, so that a parse can find out what comes later in it."""

import io
import os
import stat
from _thread import allocate_lock
from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from itertools import chain
from typing import Self, TypeAlias

from streamx.core.source.chunks import Chunk, Source

SMALL = 1 << 20  # A file of up to this size is held, which costs less than reading it twice.
DESCRIPTORS = ("/dev/stdin", "/dev/fd/", "/proc/self/fd/")

Reopen: TypeAlias = Callable[[], Iterator[Chunk]]


class Rereadable:
    """An iterator of chunks that can give the same input `again`, from its start.

    A small input is held as it passes. A larger one is read afresh, from `reopen`.
    """

    def __init__(self, chunks: Iterator[Chunk], reopen: Reopen) -> None:
        self._chunks = chunks
        self._reopen = reopen
        self._held: list[Chunk] | None = []
        self._size = 0
        self._read_early: deque[Chunk] = deque()
        self._reading = allocate_lock()  # A node that is read in another thread may look ahead.

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> Chunk:
        with self._reading:
            return self._read_early.popleft() if self._read_early else self._read()

    def _read(self) -> Chunk:
        chunk = next(self._chunks)
        if self._held is not None:
            self._held.append(chunk)
            self._size += len(chunk)
            if self._size > SMALL:
                self._held = None
        return chunk

    def is_small(self) -> bool:
        with self._reading:
            try:
                while self._held is not None:
                    self._read_early.append(self._read())
            except StopIteration:
                return True
            except Exception as error:  # Raised again when the parse reaches this point.
                self._chunks = _raising(error)
                self._held = None
            return False

    def again(self) -> Iterator[Chunk]:
        return iter(self._held or ()) if self.is_small() else self._reopen()


def held_if_small(chunks: Iterator[Chunk]) -> Iterator[Chunk]:
    """Make a small input rereadable by buffering it. Not for pipes, which may block."""
    held = Rereadable(chunks, lambda: iter(()))
    return held if held.is_small() else chain(held)


def _raising(error: Exception) -> Iterator[Chunk]:
    yield from ()
    raise error


def duplicator(source: object) -> Callable[[], Source] | None:
    """Return a function that reopens the unread part of `source`, or None for a pipe."""
    if isinstance(source, str | bytes | bytearray | memoryview | list | tuple):
        return lambda: source
    if isinstance(source, os.PathLike):
        return file_duplicator(os.fsdecode(source))
    if isinstance(source, io.BytesIO) and not source.closed:
        return partial(_bytes_from, source, source.tell())
    raw = source.raw if isinstance(source, io.BufferedReader | io.BufferedRandom) else source
    if isinstance(raw, io.FileIO) and not raw.closed and is_regular_file(raw.fileno()):
        return partial(_FileReader, raw, source.tell())  # type: ignore[attr-defined]
    return None


def file_duplicator(path: str) -> Callable[[], Source] | None:
    # A handler may change the working folder.
    return partial(_Path, os.path.abspath(path)) if is_regular_file(path) else None


class _Path:  # Importing `pathlib` would slow the command's start.
    def __init__(self, path: str) -> None:
        self._path = path

    def __fspath__(self) -> str:
        return self._path


def is_regular_file(file: int | str) -> bool:
    """A name such as `/dev/stdin` may share its position with the file that is already open."""
    if not isinstance(file, int) and file.startswith(DESCRIPTORS):
        return False
    try:
        return stat.S_ISREG(os.stat(file).st_mode)
    except (OSError, ValueError):
        return False


def _bytes_from(file: io.BytesIO, start: int) -> io.BytesIO:
    copy = io.BytesIO(file.getvalue())  # Python shares the bytes.
    copy.seek(start)
    return copy


class _FileReader:
    """Reads an open file from a position of its own, and leaves the file's position as it was."""

    def __init__(self, file: io.FileIO, position: int) -> None:
        self.name = file.name
        self._file = file
        self._position = position

    def read(self, size: int, /) -> bytes:
        other = self._file.tell()
        try:
            self._file.seek(self._position)
            data = self._file.read(size)
        finally:
            self._file.seek(other)
        self._position += len(data)
        return data
