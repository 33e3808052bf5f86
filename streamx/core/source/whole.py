"""Short cuts past `opening.py`. A small source in one piece is parsed, and read again, in place."""

import io
import os
import stat
from typing import Any

from streamx.core.base.options import Options
from streamx.core.source.rereading import DESCRIPTORS, SMALL

_LEAST_JOINED = 1 << 10  # Shorter chunks were cut on purpose, as by a test of every boundary.
_BEFORE_MARKUP = b"\xef\xbb\xbf \t\r\n"
_BINARY_FILES = (io.BufferedReader, io.FileIO, io.BytesIO)
_READ_ONLY = os.O_RDONLY | getattr(os, "O_BINARY", 0)


def whole_of(source: Any, options: Options) -> tuple[Any, Options]:
    """Return a small file or list of chunks in one piece, and any other source as it is."""
    if type(source) is list or type(source) is tuple:
        return _joined(source), options
    if hasattr(source, "__fspath__"):
        path = os.fspath(source)
        data = markup_at(path) if isinstance(path, str) else None
        if data is not None:
            return data, options.replace(source_path=path, source_name=path)
    elif type(source) in _BINARY_FILES and (data := _markup_in(source)) is not None:
        name = getattr(source, "name", None)
        return data, options.replace(source_name=name) if isinstance(name, str) else options
    return source, options


def needs_no_opening(source: object) -> bool:
    """Whether it is a plain iterator of chunks, such as a generator."""
    return hasattr(source, "__next__") and not (hasattr(source, "read") or hasattr(source, "name"))


def _joined(chunks: Any) -> Any:
    kind = type(chunks[0]) if chunks else None
    if kind is not bytes and kind is not str:
        return chunks
    size = 0
    for chunk in chunks:
        if type(chunk) is not kind:
            return chunks
        size += len(chunk)
    is_worth_it = len(chunks) * _LEAST_JOINED <= size <= SMALL
    return chunks[0][:0].join(chunks) if is_worth_it else chunks


def markup_at(path: str) -> bytes | None:
    """Read a small page. Return None for what takes more care: a pipe, an archive, a fault."""
    try:
        size = _size_if_small(os.stat(path))
        if not size or path.startswith(DESCRIPTORS):
            return None
        descriptor = os.open(path, _READ_ONLY)
        try:
            data = os.read(descriptor, size + 1)
        finally:
            os.close(descriptor)
    except (OSError, ValueError):
        return None
    return data if _is_all_markup(data, size) else None


def _markup_in(file: Any) -> bytes | None:
    """As `markup_at`, for an open file. With None, its position is as it was."""
    try:
        if type(file) is io.BytesIO:
            size = len(file.getvalue())
        else:  # A buffered reader may wrap anything, and pass on the descriptor of what that reads.
            is_plain = type(getattr(file, "raw", file)) is io.FileIO
            size = _size_if_small(os.fstat(file.fileno())) if is_plain else 0
        if not 0 < size <= SMALL or file.tell():
            return None
    except (OSError, ValueError):
        return None
    try:
        data: bytes = file.read(size + 1)
    except OSError:
        data = b""
    if _is_all_markup(data, size):
        return data
    file.seek(0)
    return None


def _size_if_small(status: os.stat_result) -> int:
    return status.st_size if status.st_size <= SMALL and stat.S_ISREG(status.st_mode) else 0


def _is_all_markup(data: bytes, size: int) -> bool:
    return len(data) == size and starts_with_tag(data)


def starts_with_tag(data: bytes) -> bool:
    """If it does, it is neither compressed nor an archive."""
    return data[:64].lstrip(_BEFORE_MARKUP).startswith(b"<")
