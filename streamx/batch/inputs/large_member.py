"""Reading an archive member that is too large to hold in memory."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import IO, TypeAlias

from streamx.core.base.errors import SourceError, StreamxError
from streamx.core.source.compression import CHUNK_SIZE

Opener: TypeAlias = Callable[[], Iterator[bytes]]


class LargeMember:
    """A page's content, which is streamed from its archive each time that it is iterated over.

    `current` yields the member's chunks from the archive's open reader, which is positioned at it.
    `reopen` reads the archive again up to the member. It is None for a pipe.
    """

    def __init__(self, current: Iterator[bytes] | None, reopen: Opener | None) -> None:
        self._current = current
        self.reopen = reopen

    @property
    def is_under_reader(self) -> bool:
        """Whether the archive's reader is still at this member, so that it is best read now."""
        return self._current is not None

    def __iter__(self) -> Iterator[bytes]:
        pieces, self._current = self._current, None
        if pieces is not None:
            return pieces
        if self.reopen is None:
            raise SourceError("A page of a piped archive can be read only once. Pass its file.")
        return self.reopen()

    def save_unread(self) -> None:
        """Copy the member to a temporary file if it is unread, before the reader moves on."""
        if self._current is not None:
            self._current = _stored(self._current)
            next(self._current)


def _stored(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Copy `pieces` to a temporary file, yield one empty chunk, then yield the content."""
    try:
        file = temporary_copy(pieces)
    except StreamxError:
        yield b""
        raise
    with file:
        yield b""
        yield from iter(partial(file.read, CHUNK_SIZE), b"")


def temporary_copy(pieces: Iterator[bytes]) -> IO[bytes]:
    import tempfile

    file = tempfile.SpooledTemporaryFile(CHUNK_SIZE)  # noqa: SIM115
    try:
        try:
            for piece in pieces:
                file.write(piece)
            file.seek(0)
        except BaseException:
            file.close()
            raise
    except OSError as error:
        raise SourceError(
            f"Cannot store a part of the archive in {tempfile.gettempdir()!r}: {error.strerror}. "
            "Free some space there, or set TMPDIR to another folder."
        ) from None
    return file
