"""The three kinds of workers: our own processes, the caller's executor, and a Dask cluster."""

from __future__ import annotations

import multiprocessing
import multiprocessing.connection
import os
import shutil
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Iterable
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import suppress
from typing import Any

from streamx.batch.inputs.large_member import LargeMember
from streamx.batch.inputs.packed import from_any_folder, is_file
from streamx.batch.inputs.page import Page
from streamx.batch.many.work_batch import Results, WorkBatch
from streamx.core.source.chunks import unreadable
from streamx.core.source.http import Fetch

_LARGEST_SENT = 64 << 20  # The results of a larger page would all have to be held in memory.
_GRACE = 1.0  # Seconds that a worker gets to clean up once it is told to stop.

_is_stopping = threading.Event()  # In a worker process.


def count_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Workers:
    """An executor that belongs to the caller, who also shuts it down."""

    file_share = 1.0  # How much of a file's size counts towards a batch's size.

    def __init__(self, executor: Any, count: int | None) -> None:
        self._executor = executor
        self.count = count or count_cores()

    def can_take(self, page: Page) -> bool:
        return _can_be_sent(page) and page.size <= _LARGEST_SENT

    def prepared(self, page: Page) -> Page:
        return from_any_folder(page)

    def submit(self, work: WorkBatch) -> Future[Iterable[Results]]:
        future: Future[Iterable[Results]] = self._executor.submit(WorkBatch.work, work)
        return future

    def close(self) -> None:
        pass


class Cluster(Workers):
    """A Dask client. Its scheduler runs a lost worker's batches again, with no duplicates."""

    def __init__(self, client: Any, count: int | None) -> None:
        super().__init__(client, count or sum(client.nthreads().values()))

    def can_take(self, page: Page) -> bool:
        return super().can_take(page) and not isinstance(page.content, LargeMember)

    def prepared(self, page: Page) -> Page:
        """Send a file's content, since its path may mean something else on another machine."""
        if page.content is None and page.path is not None:
            try:
                with open(page.path, "rb") as file:
                    return Page(page.name, file.read(), path=page.path, size=page.size)
            except OSError as error:
                return Page(page.name, unreadable(page.path, error))
        return page

    def submit(self, work: WorkBatch) -> Future[Iterable[Results]]:
        # Dask caches pure calls, so it would not fetch a URL a second time.
        future: Future[Iterable[Results]] = self._executor.submit(WorkBatch.work, work, pure=False)
        return future


class OwnProcesses(Workers):
    file_share = 0.25  # Neither the files nor their results wait in the caller's memory.

    def __init__(self, count: int | None) -> None:
        super().__init__(None, count)
        self._folder = tempfile.TemporaryDirectory(prefix="streamx-")
        self._stop_receiver, self._stop = multiprocessing.Pipe(duplex=False)
        setting = (self._stop_receiver, self._folder.name)
        self._executor = ProcessPoolExecutor(self.count, _context(), _start_worker, setting)

    def can_take(self, page: Page) -> bool:
        return _can_be_sent(page)

    def prepared(self, page: Page) -> Page:
        return page

    def submit(self, work: WorkBatch) -> Future[Iterable[Results]]:
        future: Future[Iterable[Results]] = self._executor.submit(
            WorkBatch.work_into, work, self._folder.name, _check_stop
        )
        return future

    def close(self) -> None:
        self._stop.send_bytes(b"stop")
        self._executor.shutdown(cancel_futures=True)
        self._stop.close()
        self._stop_receiver.close()
        self._folder.cleanup()


def _context() -> Any:
    """Fork on Linux if there is only one thread, unless the program chose another start method.

    Python 3.14 defaults to a fork server, because forking is unsafe with threads. That starts
    more slowly, and leaves a folder and a warning behind if the parent is ended by a signal.
    """
    if sys.platform == "linux" and multiprocessing.get_start_method(allow_none=True) is None:
        with suppress(OSError):
            if len(os.listdir("/proc/self/task")) == 1:
                return multiprocessing.get_context("fork")
    return None


def _can_be_sent(page: Page) -> bool:
    content = page.content
    if content is None:
        return is_file(page)
    if isinstance(content, LargeMember):
        return not content.is_under_reader
    if isinstance(content, Fetch):
        return content.client is None
    return isinstance(content, str | bytes)


class _Stopped(BaseException):
    """Unwinds a worker's task, so that it removes its temporary files."""


def _start_worker(stop: Any, folder: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the parent too, which decides.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_job, args=(stop, folder), daemon=True).start()


def _end_with_job(stop: Any, folder: str) -> None:
    """Without this, a worker would finish a huge page first, and outlive a killed parent."""
    parent: Any = multiprocessing.parent_process()
    multiprocessing.connection.wait([stop, parent.sentinel])
    _is_stopping.set()
    time.sleep(_GRACE)
    shutil.rmtree(folder, ignore_errors=True)  # The parent cannot do this if it was killed.
    os._exit(1)


def _check_stop(size: int) -> None:
    if _is_stopping.is_set():
        raise _Stopped
