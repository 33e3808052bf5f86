"""Where bytes go: standard output, or a file that appears once it is whole."""

import os
import re
from collections.abc import Callable
from typing import BinaryIO

from streamx.core.base.errors import StreamxError
from streamx.core.source.atomic import AtomicFile

_STANDARD_OUTPUT = 1
_CONTROL = r"[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)"


class OutputError(StreamxError):
    """The output cannot be written. Unlike a fault in one input, it ends the job."""


def explained(error: OSError, path: str | None) -> Exception:
    if isinstance(error, BrokenPipeError):
        return error
    name = "to standard output" if path is None else repr(path)
    return OutputError(f"Cannot write {name}: {error.strerror or error}.")


def temporary_file_beside(path: str | None) -> BinaryIO:
    """Open a file with no name beside an output, as the system's temporary folder may be in memory.

    If the output is standard output, a pipe or a device, the system's folder is used.
    """
    import tempfile

    if path is None or (os.path.exists(path) and not os.path.isfile(path)):
        return tempfile.TemporaryFile()
    return tempfile.TemporaryFile(dir=os.path.dirname(os.path.realpath(path)))


def printable(text: str) -> str:
    """Escape the control characters that a terminal would act on. The escapes are valid JSON."""
    return re.sub(_CONTROL, lambda control: f"\\u{ord(control[0]):04x}", text)


class StandardOutput:
    """Writes without buffering, so that a reader sees each result as soon as it is found."""

    def __init__(self, before_showing: Callable[[], object]) -> None:
        self._is_terminal = os.isatty(_STANDARD_OUTPUT)
        self._before_showing = before_showing

    def write(self, data: bytes) -> None:
        if self._is_terminal:
            self._before_showing()
            data = printable(data.decode()).encode()
        try:
            unwritten = memoryview(data)
            while unwritten:
                unwritten = unwritten[os.write(_STANDARD_OUTPUT, unwritten) :]
        except OSError as error:
            raise explained(error, None) from None

    def for_any_encoding(self) -> "StandardOutput | _TextOutput":
        """A terminal is given text, since it could not show bytes that are not UTF-8."""
        return _TextOutput(self) if self._is_terminal else self

    def commit(self, instead: str | None = None) -> None:
        pass

    def discard(self) -> None:
        pass


class _TextOutput:
    encoding = "utf-8"

    def __init__(self, output: StandardOutput) -> None:
        self._output = output

    def write(self, text: str) -> None:
        self._output.write(text.encode())


class FileOutput:
    def __init__(self, path: str) -> None:
        file = AtomicFile(path)
        self.file = file.open()
        self.write = self.file.write
        self.commit = file.commit
        self.discard = file.discard


Sink = StandardOutput | FileOutput
