"""The members of a zip archive."""

from __future__ import annotations

import copy
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from typing import IO

from streamx.batch.inputs import epub
from streamx.batch.inputs.member import Member, plain_path
from streamx.core.base.errors import SourceError, StreamxError
from streamx.core.base.limits import Limits
from streamx.core.source import compression

_LIST_ENTRY = b"PK\x01\x02"
_ENCRYPTED, _UTF_8_NAME = 0x1, 0x800  # Bits of a member's flags.

# zipfile unpacks all the LZMA data that it reads, at up to 7,000 to 1, so those reads are small.
_READ_SIZES = {
    zipfile.ZIP_STORED: compression.CHUNK_SIZE,
    zipfile.ZIP_DEFLATED: compression.CHUNK_SIZE,
    zipfile.ZIP_LZMA: 4096,
}
# bzip2, Zstandard and xz members are stored in their usual file formats, so `compression` reads
# them. zipfile would unpack bzip2 without a size limit.
_FILE_METHODS = (zipfile.ZIP_BZIP2, 93, 95)
_OTHER_METHODS = {9: "Deflate64", 98: "PPMd"}


def members_in(file: str | IO[bytes], name: str, limits: Limits) -> Iterator[Member]:
    """Yield the members in the archive's order, or for an EPUB in reading order."""
    try:
        archive = zipfile.ZipFile(file)
        if any(_LIST_ENTRY in entry.comment for entry in archive.infolist()):
            archive.close()
            raise zipfile.BadZipFile("a wrong length hides files in another file's comment")
    except (zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise SourceError(
            f"Cannot read {name!r}: the list of files that ends a zip archive is missing or "
            "damaged. It is truncated or corrupt, or one part of a split archive: get a whole copy."
        ) from error
    with archive:
        members = [_member(archive, entry, name, limits) for entry in archive.infolist()]
        yield from epub.in_reading_order([member for member in members if member], name)


def _member(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, archive_name: str, limits: Limits
) -> Member | None:
    path = entry.filename.replace("\\", "/")  # As Windows PowerShell writes it.
    if path.endswith("/"):
        return None
    if not entry.flag_bits & _UTF_8_NAME:
        with suppress(UnicodeError):  # macOS and Linux write UTF-8 without saying so.
            path = path.encode("cp437").decode()
    path = plain_path(path)
    if entry.external_attr >> 28 == 0o12:  # A symbolic link, whose content is its target's name.
        return Member(path, None)
    name = f"{archive_name}/{path}"
    read = partial(_read, archive, entry, name, limits)
    return Member(path, read, entry.file_size, entry.compress_size, _fault(entry, name))


def _fault(entry: zipfile.ZipInfo, name: str) -> SourceError | None:
    method = entry.compress_type
    if entry.flag_bits & _ENCRYPTED:
        return SourceError(f"Cannot read {name!r}: it is encrypted. Unpack it with its password.")
    if method in _READ_SIZES or method in _FILE_METHODS:
        return None
    label = _OTHER_METHODS.get(method, f"method {method}")
    return SourceError(f"Cannot read {name!r}: it is compressed with {label}. Unpack it first.")


def _read(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, limits: Limits
) -> Iterator[bytes]:
    compression.check_expansion(name, entry.compress_size, entry.file_size, limits)
    try:
        if entry.compress_type in _FILE_METHODS:
            yield from _unpacked_here(archive, entry, name, limits)
        else:
            yield from _pieces(archive, entry)
    except (StreamxError, MemoryError):
        raise
    except Exception as error:  # Each decompressor has errors of its own.
        raise SourceError(
            f"Cannot read {name!r}: {str(error) or 'its data ends too soon'}. "
            "The zip archive is corrupt, or one part of a split one: get an undamaged copy."
        ) from error


def _pieces(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> Iterator[bytes]:
    with archive.open(entry) as file:
        yield from iter(partial(file.read, _READ_SIZES[entry.compress_type]), b"")


def _unpacked_here(
    archive: zipfile.ZipFile, entry: zipfile.ZipInfo, name: str, limits: Limits
) -> Iterator[bytes]:
    stored = copy.copy(entry)
    stored.compress_type, stored.file_size = zipfile.ZIP_STORED, entry.compress_size
    del stored.CRC  # The checksum is of the unpacked data, and is checked below.
    checksum = 0
    unpacker = compression.Unpacker(name, limits, [compression.NAMED])
    for piece in unpacker.drain(_pieces(archive, stored)):
        checksum = zlib.crc32(piece, checksum)
        yield piece
    if checksum != entry.CRC:
        raise zipfile.BadZipFile("it does not match its checksum")
