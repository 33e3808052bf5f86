"""The work that is sent to a worker, and what comes back."""

from __future__ import annotations

import os
import pickle
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from streamx.batch.inputs.page import OnRead, Page, ignore_size
from streamx.batch.many.running import Task, run_here
from streamx.core.base.errors import StreamxError
from streamx.core.base.options import Keywords

_SPILL_AFTER = 8 << 20  # The results of a page larger than this go to a file, if there is a folder.
_WRITE_BUFFER = 1 << 18  # With the default, each page would take a system call.


class StorageError(StreamxError):
    """A worker's results could not be written to a temporary file."""


class WorkBatch:
    """A few pages and their task. It is a plain object, so that Dask does not look inside."""

    def __init__(self, task: Task, pages: list[Page], options: Keywords) -> None:
        self._task = task
        self._pages = pages
        self._options = options

    def work(self) -> list[Results]:
        return [self._work_on(page, None, ignore_size) for page in self._pages]

    def work_into(self, folder: str, on_read: OnRead) -> Iterable[Results]:
        """Store the results in a file. That is cheaper than a pipe, and keeps memory to a page."""
        stored = _StoredList(folder)
        stored.extend(self._work_on(page, folder, on_read) for page in self._pages)
        return stored

    def _work_on(self, page: Page, folder: str | None, on_read: OnRead) -> Results:
        results = Results()

        def count(size: int) -> None:
            results.size += size
            on_read(size)

        for _, batches in run_here(self._task, [page], self._options, count):
            try:
                for batch in batches:
                    results.batches.append(batch)
                    if folder is not None and max(results.size, page.size) > _SPILL_AFTER:
                        results.spill(folder)
            except StorageError:
                raise
            except Exception as error:
                results.error = _picklable(error)
        return results


class Results:
    """The result batches of one page, and the error that ended it, if any."""

    def __init__(self) -> None:
        self.batches: list[Any] = []
        self.error: Exception | None = None
        self.size = 0  # The number of bytes read.
        self._spilled: _StoredList | None = None

    def spill(self, folder: str) -> None:
        if self._spilled is None:
            self._spilled = _StoredList(folder)
        batches, self.batches = self.batches, []
        self._spilled.extend(batches)

    def __iter__(self) -> Iterator[Any]:
        yield from self._spilled or ()
        yield from self.batches
        if self.error is not None:
            raise self.error


class _StoredList:
    """A list in a temporary file, which can be read once."""

    def __init__(self, folder: str) -> None:
        self._folder = folder
        with self._explained():
            descriptor, self._path = tempfile.mkstemp(dir=folder)
        os.close(descriptor)

    def extend(self, values: Iterable[Any]) -> None:
        with self._explained(), open(self._path, "ab", _WRITE_BUFFER) as file:
            file.writelines(map(_pickled, values))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StorageError(
                f"The workers cannot store their results in {os.path.dirname(self._folder)!r}: "
                f"{error.strerror}. Free some space there, or set TMPDIR to another folder."
            ) from None

    def __iter__(self) -> Iterator[Any]:
        with open(self._path, "rb") as file:
            while file.peek(1):
                yield pickle.load(file)
        os.unlink(self._path)


def _pickled(value: object) -> bytes:
    """Raise the recursion limit: pickle needs two frames per level, where JSON needed one."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(3 * limit)
    try:
        return pickle.dumps(value)
    finally:
        sys.setrecursionlimit(limit)


def _picklable(error: Exception) -> Exception:
    """An exception that does not unpickle would take the whole pool down."""
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        return StreamxError(f"{type(error).__name__}: {error}")
    return error
