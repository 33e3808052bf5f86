"""A file in an archive, and reading one that is too large to hold."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import IO, TypeAlias

from streamx.core.base.errors import SourceError, StreamxError
from streamx.core.source.compression import CHUNK_SIZE

Opener: TypeAlias = Callable[[], Iterator[bytes]]


@dataclass
class Member:
    """Call `read` at most once, before the archive is asked for its next member."""

    name: str
    read: Opener | None  # None for what the archive itself says is no page.
    size: int = 0  # If the archive states it.
    packed_size: int | None = None  # If it is compressed by itself.
    fault: SourceError | None = None  # Why it cannot be read, if that is known beforehand.
    media_type: str | None = None  # With one, it is known to be a page.
    encoding: str | None = None
    url: str | None = None


def plain_path(name: str) -> str:
    return "/".join(part for part in name.split("/") if part not in ("", "."))


class LargeMember:
    """A page's content, which is streamed from its archive each time that it is iterated over.

    `passing` is the member as the archive's reader stands in it. `reopen` reads the archive again
    up to the member, which a pipe does not allow.
    """

    def __init__(self, passing: Iterator[bytes] | None, reopen: Opener | None) -> None:
        self._passing = passing
        self.reopen = reopen

    @property
    def is_passing(self) -> bool:
        """Whether it is best read before the archive's next page is asked for."""
        return self._passing is not None

    def __iter__(self) -> Iterator[bytes]:
        pieces, self._passing = self._passing, None
        if pieces is not None:
            return pieces
        if self.reopen is None:
            raise SourceError("A page of a piped archive can be read only once. Pass its file.")
        return self.reopen()

    def set_aside(self) -> None:
        """The archive's reader moves on, so what nobody has read yet goes to a temporary file."""
        if self._passing is not None:
            self._passing = _stored(self._passing)
            next(self._passing)


def _stored(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """Yield nothing once all is stored, and then the content."""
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
