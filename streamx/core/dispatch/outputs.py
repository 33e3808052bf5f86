"""Where `rewrite` writes: a text or binary file object, or a path."""

import io
import os
from collections.abc import Callable
from typing import Any, Protocol, TypeAlias

from streamx.core.dispatch.sinks.markup_writer import Output
from streamx.core.source.atomic import AtomicFile


class Writable(Protocol):
    def write(self, data: Any, /) -> object: ...


Destination: TypeAlias = os.PathLike[str] | Writable


class Target:
    """A destination. `commit` must follow the last write; `discard` follows a failure."""

    def __init__(self, out: Destination | None) -> None:
        self._file: AtomicFile | None = None
        if out is None:
            self.output = Output(None, False, False)
        elif isinstance(out, os.PathLike):
            self._file = AtomicFile(os.fsdecode(out))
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
