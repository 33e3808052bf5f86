"""Where `rewrite` writes: a text or binary file object, or a path."""

import io
import os
import stat
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any, Protocol, TypeAlias

from streamx.dispatch.writer import Output
from streamx.source.chunks import compressing


class Writable(Protocol):
    def write(self, data: Any, /) -> object: ...


Destination: TypeAlias = os.PathLike[str] | Writable


class Target:
    """A destination. `commit` must follow the last write; `discard` follows a failure."""

    def __init__(self, out: Destination | None) -> None:
        self._file: _AtomicFile | None = None
        if out is None:
            self.output = Output(None, False, False)
        elif isinstance(out, os.PathLike):
            self._file = _AtomicFile(os.fsdecode(out))
            self.output = Output(self._file.write, True, False)
        elif not hasattr(out, "write"):
            hint = f" To write to that file, pass pathlib.Path({out!r})." * isinstance(out, str)
            raise TypeError(f"out must be a Path or a file object, not {type(out).__name__}.{hint}")
        elif isinstance(out, io.TextIOBase) or hasattr(out, "encoding"):
            encoding = getattr(out, "encoding", None) or ""
            self.output = Output(out.write, encoding.lower().startswith(("utf-8", "utf8")), True)
        else:
            self.output = Output(_encoding_writer(out), True, True)

    def commit(self) -> None:
        if self._file is not None:
            self._file.commit()
            self._file = None

    def discard(self) -> None:
        if self._file is not None:
            self._file.discard()


def _encoding_writer(out: Any) -> Callable[[str], None]:
    def write(text: str) -> None:
        data = text.encode()
        while data:
            count = out.write(data)
            if not isinstance(out, io.RawIOBase):  # Only an unbuffered file takes part of it.
                return
            if count is None:
                raise BlockingIOError(f"{out!r} is non-blocking and full. Pass a buffered file.")
            data = data[count:]

    return write


class _AtomicFile:
    """Written beside the path and renamed over it, so that one of the two is always whole."""

    def __init__(self, path: str) -> None:
        self._path = path
        self._temporary: str | None = None
        self._file: IO[bytes] | None = None

    def _open(self) -> IO[bytes]:
        if self._file is not None:
            return self._file
        try:
            old = os.stat(self._path)
        except FileNotFoundError:
            old = None
        if old is not None and not stat.S_ISREG(old.st_mode):
            # A pipe or a device cannot be replaced.
            self._raw: IO[bytes] = open(self._path, "wb")  # noqa: SIM115
        else:
            self._raw = self._open_beside(old)
        self._file = compressing(self._raw, self._path)
        return self._file

    def _open_beside(self, old: os.stat_result | None) -> IO[bytes]:
        self._real_path = os.path.realpath(self._path)
        folder = os.path.dirname(self._real_path)
        temporary = os.path.join(folder, f".streamx-{os.urandom(8).hex()}.tmp")
        mode = 0o666 if old is None else stat.S_IMODE(old.st_mode)
        try:
            file = open(temporary, "xb", opener=lambda name, how: os.open(name, how, mode))  # noqa: SIM115
        except OSError as error:
            raise type(error)(error.errno, error.strerror, self._path) from None
        self._temporary = temporary
        if old is not None:
            os.chmod(temporary, mode)
            with suppress(OSError, AttributeError):
                os.chown(temporary, old.st_uid, old.st_gid)
        return file

    def write(self, text: str) -> None:
        self._open().write(text.encode())

    def commit(self) -> None:
        file = self._open()
        if file is not self._raw:
            file.close()
        self._raw.flush()
        if self._temporary is not None:
            os.fsync(self._raw.fileno())
        self._raw.close()
        if self._temporary is not None:
            os.replace(self._temporary, self._real_path)
            self._temporary = None

    def discard(self) -> None:
        if self._file is not None:
            for file in (self._file, self._raw):
                with suppress(OSError):
                    file.close()
        if self._temporary is not None:
            with suppress(OSError):
                os.unlink(self._temporary)
            self._temporary = None

    __del__ = discard  # A Parser may be dropped without being closed.
