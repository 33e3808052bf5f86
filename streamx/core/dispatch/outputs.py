"""Where `rewrite` writes: a text or binary file object, or a path."""

import io
import os
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from streamx.core.source.atomic import AtomicFile

_MOST_HELD = 1 << 20


class Writable(Protocol):
    def write(self, data: Any, /) -> object: ...


Destination: TypeAlias = os.PathLike[str] | Writable


class Output:
    """Where the output goes. With neither function, all of it is kept for the result."""

    def __init__(
        self,
        write: Callable[[str], object] | None,
        write_bytes: Callable[[bytes], object] | None,
        is_utf8: bool,
        is_live: bool,
    ) -> None:
        self.write = write
        self.write_bytes = write_bytes
        self.is_kept = write is None and write_bytes is None
        self.takes_mark = True  # As text, it may start with a byte-order mark.
        self.is_unchanged = False  # The bytes so far are exactly those of the source.
        self.is_utf8 = is_utf8  # Text will be encoded, so charset declarations must say so.
        self.is_live = is_live  # Somebody may be reading, so nothing is held back.


class Target:
    """A destination. `commit` must follow the last write; `discard` follows a failure.

    A path that `is_source` is left alone if the output turns out to be the same as the input.
    """

    def __init__(self, out: Destination | None, is_source: bool = False) -> None:
        self._file: _File | None = None
        if out is None:
            self.output = Output(None, None, False, False)
        elif hasattr(out, "__fspath__"):  # An abstract class takes far longer to test for.
            self._file = _File(os.fsdecode(out.__fspath__()), is_source)
            self.output = Output(None, self._file.write, True, False)
        elif not hasattr(out, "write"):
            hint = f" To write to that file, pass pathlib.Path({out!r})." * isinstance(out, str)
            raise TypeError(f"out must be a Path or a file object, not {type(out).__name__}.{hint}")
        elif hasattr(out, "encoding"):
            encoding = (getattr(out, "encoding", None) or "").lower()
            self.output = Output(out.write, None, encoding.startswith(("utf-8", "utf8")), True)
            self.output.takes_mark = encoding in ("", "utf-8", "utf8")
        else:
            write = _RawFile(out).write if isinstance(out, io.RawIOBase) else out.write
            self.output = Output(None, write, True, True)

    def commit(self) -> None:
        if self._file is not None:
            self._file.commit(self.output.is_unchanged)
            self._file = None

    def discard(self) -> None:
        if self._file is not None:
            self._file.discard()


class _File:
    """Holds the first output for a file that is the source, so that mostly no copy is started."""

    def __init__(self, path: str, is_source: bool) -> None:
        self._file = AtomicFile(path)
        self._is_source = is_source
        self._held = bytearray() if is_source else None

    def write(self, data: bytes) -> None:
        if self._held is None:
            self._file.write_bytes(data)
        else:
            self._held += data
            if len(self._held) > _MOST_HELD:
                self._write_held()

    def _write_held(self) -> None:
        held, self._held = self._held, None
        if held is not None:
            self._file.write_bytes(bytes(held))

    def commit(self, is_unchanged: bool) -> None:
        if self._is_source and is_unchanged:
            self.discard()
        else:
            self._write_held()
            self._file.commit()

    def discard(self) -> None:
        self._file.discard()


class _RawFile:
    """An unbuffered file may take only part of what it is given."""

    def __init__(self, file: io.RawIOBase) -> None:
        self._file = file

    def write(self, data: bytes) -> None:
        while data:
            count = self._file.write(data)
            if count is None:
                problem = f"{self._file!r} is non-blocking and full."
                raise BlockingIOError(f"{problem} Pass a buffered file.")
            data = data[count:]
