"""A file that appears whole or not at all."""

import os
import stat
from contextlib import suppress
from typing import IO

from streamx.core.source.compression import compressing


class AtomicFile:
    """Writes a temporary file beside the path, and renames it over the path on `commit`."""

    def __init__(self, path: str) -> None:
        self._path = path
        self.temporary: str | None = None
        self._file: IO[bytes] | None = None

    def open(self) -> IO[bytes]:
        """Return the file to write to, which compresses if the path's suffix says so."""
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
        file: IO[bytes] = compressing(self._raw, self._path)
        self._file = file
        return file

    def _open_beside(self, old: os.stat_result | None) -> IO[bytes]:
        self._real_path = os.path.realpath(self._path)
        folder = os.path.dirname(self._real_path)
        temporary = os.path.join(folder, f".streamx-{os.urandom(8).hex()}.tmp")
        mode = 0o666 if old is None else stat.S_IMODE(old.st_mode)
        self.temporary = temporary  # First, in case Ctrl-C comes as soon as the file is there.
        try:
            file = open(temporary, "xb", opener=lambda name, how: os.open(name, how, mode))  # noqa: SIM115
        except OSError as error:
            self.temporary = None
            raise self._named(error) from None
        if old is not None:
            os.chmod(temporary, mode)
            with suppress(OSError, AttributeError):
                os.chown(temporary, old.st_uid, old.st_gid)
        return file

    def _named(self, error: OSError) -> OSError:
        """Return the error with the user's path in it, instead of none or the temporary one."""
        return type(error)(error.errno, error.strerror, self._path)

    def write(self, text: str) -> None:
        self.write_bytes(text.encode())

    def write_bytes(self, data: bytes) -> None:
        try:
            self.open().write(data)
        except OSError as error:
            raise self._named(error) from None

    def commit(self, instead: str | None = None) -> None:
        """Put the file in place, or at the path `instead`, which is in the same folder."""
        try:
            file = self.open()
            if file is not self._raw:
                file.close()
            self._raw.flush()
            if self.temporary is not None:
                os.fsync(self._raw.fileno())
            self._raw.close()
            if self.temporary is not None:
                os.replace(self.temporary, instead or self._real_path)
                self.temporary = None
        except OSError as error:
            raise self._named(error) from None

    def discard(self) -> None:
        if self._file is not None:
            if self._file is not self._raw and not self._raw.closed:
                self._disconnect()
            for file in (self._file, self._raw):
                with suppress(OSError, ValueError):
                    file.close()
        if self.temporary is not None:
            with suppress(OSError):
                os.unlink(self.temporary)
            self.temporary = None

    def _disconnect(self) -> None:
        """Discard the compressor's trailer, which would make partial output in a pipe look whole.

        Closing the file under the compressor would leave it with data that it can never flush,
        which Python 3.14 reports on standard error.
        """
        with suppress(OSError):
            self._raw.flush()
        try:
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._raw.fileno(), inheritable=False)
        except OSError:  # No descriptor is free.
            with suppress(OSError):
                self._raw.close()

    __del__ = discard  # A Parser may be dropped without being closed.
