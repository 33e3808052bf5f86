"""The members of a tar archive, which is read once from start to end."""

from __future__ import annotations

import tarfile
from collections.abc import Iterator
from functools import partial
from typing import IO, Any, Self, cast

from streamx.batch.inputs.member import Member, plain_path
from streamx.core.base.errors import SourceError
from streamx.core.source import chunks
from streamx.core.source.compression import CHUNK_SIZE
from streamx.core.source.reader import Reader

_END_BLOCKS = 2  # This many blocks of zeros end an archive.


def members_in(pieces: Iterator[bytes], name: str) -> Iterator[Member]:
    try:
        # Reading on past the end reaches the compression's checksum, and any archive appended.
        with tarfile.open(
            mode="r|",
            fileobj=cast("IO[bytes]", Reader(pieces)),
            bufsize=CHUNK_SIZE,
            tarinfo=_strict_header(),
            ignore_zeros=True,
            encoding="utf-8",
        ) as archive:
            while (entry := archive.next()) is not None:
                cast("Any", archive).members.clear()  # tarfile would keep every header.
                path = plain_path(entry.name)
                if entry.isfile():
                    yield Member(path, partial(_read, archive, entry, f"{name}/{path}"), entry.size)
                elif not entry.isdir():
                    yield Member(path, None)
    except tarfile.TarError as error:
        raise _explained(name, error) from error


def _read(archive: tarfile.TarFile, entry: tarfile.TarInfo, name: str) -> Iterator[bytes]:
    try:
        with cast("IO[bytes]", archive.extractfile(entry)) as file:
            yield from iter(partial(file.read, CHUNK_SIZE), b"")
    except tarfile.TarError as error:
        raise _explained(name, error) from error


def _explained(name: str, error: tarfile.TarError) -> SourceError:
    is_cut = "end of data" in str(error)
    return chunks.unreadable(name, EOFError("the tar archive ends in a file") if is_cut else error)


def _strict_header() -> type[tarfile.TarInfo]:
    """Return a header class that raises on damage, which tarfile treats as the archive's end."""
    zero_blocks = 0

    class Header(tarfile.TarInfo):
        @classmethod
        def fromtarfile(cls, archive: tarfile.TarFile) -> Self:
            nonlocal zero_blocks
            try:
                header = super().fromtarfile(archive)
            except tarfile.HeaderError as error:
                kind = type(error).__name__  # The subclasses are not public.
                if kind == "EOFHeaderError":
                    zero_blocks += 1
                elif zero_blocks >= _END_BLOCKS or (zero_blocks and kind == "EmptyHeaderError"):
                    pass
                elif kind in ("EmptyHeaderError", "TruncatedHeaderError"):
                    raise EOFError("the tar archive has no end mark") from None
                else:
                    raise OSError(f"a tar header is damaged ({error})") from None
                raise
            except (ValueError, RecursionError) as error:
                raise OSError(f"a tar header is damaged ({error})") from None
            zero_blocks = 0
            return header

    return Header
