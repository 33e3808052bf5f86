"""Sends pages to workers through a bounded queue, and yields their results in order."""

from __future__ import annotations

import pickle
from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from streamx.batch.inputs.large_member import LargeMember
from streamx.batch.inputs.page import OnRead, Page
from streamx.batch.many.running import Outcomes, Task, reads_other_files, run_here
from streamx.batch.many.work_batch import Results, StorageError, WorkBatch
from streamx.batch.many.workers import Cluster, OwnProcesses, Workers, count_cores
from streamx.core.base.errors import StreamxError
from streamx.core.base.options import Keywords
from streamx.core.source.http import Fetch

_BATCHES_PER_WORKER = 3
_BATCH_BYTES = 4 << 20
_BATCH_PAGES = 256


class WorkerError(StreamxError):
    """The workers themselves failed, for example by running out of memory."""


def run_in_workers(
    task: Task,
    pages: Iterable[Page],
    options: Keywords,
    jobs: int | None,
    executor: Any,
    on_read: OnRead,
) -> Outcomes:
    pages = iter(pages)
    workers: Workers
    if executor is None:
        _check_picklable(task, options)
        while (page := next(pages, None)) is not None and _is_under_reader(page):
            yield from run_here(task, [page], options, on_read)
        first = [] if page is None else [page, *islice(pages, 1)]
        pages = chain(first, pages)
        if len(first) < 2 or (jobs or count_cores()) == 1:
            yield from run_here(task, pages, options, on_read)
            return
        workers = OwnProcesses(jobs)
    elif not hasattr(executor, "nthreads"):
        workers = Workers(executor, jobs)
    elif reads_other_files(options):  # A cluster's workers do not have those files.
        yield from run_here(task, pages, options, on_read)
        return
    else:
        workers = Cluster(executor, jobs)
    queue: deque[tuple[list[Page], Future[Iterable[Results]] | None]] = deque()

    def take_oldest() -> Outcomes:
        group, future = queue.popleft()
        if future is None:
            yield from run_here(task, group, options, on_read)
            return
        for page, results in zip(group, _wait_for(future, group), strict=True):
            on_read(results.size)
            yield page, iter(results)

    try:
        for group, is_sent in _groups(pages, workers):
            work = WorkBatch(task, list(map(workers.prepared, group)), options) if is_sent else None
            queue.append((group, None if work is None else _submit(workers, work)))
            queue_limit = 1 if _is_under_reader(group[0]) else workers.count * _BATCHES_PER_WORKER
            while len(queue) >= queue_limit:
                yield from take_oldest()
        while queue:
            yield from take_oldest()
    finally:
        for _, future in queue:
            if future is not None:
                with suppress(Exception):  # Dask refuses once its client has closed.
                    future.cancel()
        workers.close()


def _is_under_reader(page: Page) -> bool:
    """Whether the page must be read before the next one, to avoid a temporary copy."""
    return isinstance(page.content, LargeMember) and page.content.is_under_reader


def _groups(pages: Iterator[Page], workers: Workers) -> Iterator[tuple[list[Page], bool]]:
    """Yield groups of pages, each with whether it can be sent to a worker.

    Groups start small, so that a job with few pages still uses every worker.
    """
    group: list[Page] = []
    size = 0.0
    for number, page in enumerate(pages):
        if not workers.can_take(page):
            if group:
                yield group, True
            yield [page], False
            group, size = [], 0
            continue
        group.append(page)
        size += _weight(page, workers)
        if size >= _BATCH_BYTES or len(group) >= min(number // workers.count // 4, _BATCH_PAGES):
            yield group, True
            group, size = [], 0
    if group:
        yield group, True


def _weight(page: Page, workers: Workers) -> float:
    if isinstance(page.content, Fetch):
        return _BATCH_BYTES  # Downloads mostly wait, so each gets a batch of its own.
    if isinstance(page.content, str | bytes):
        return len(page.content)
    return page.size * workers.file_share


def _check_picklable(task: Task, options: Keywords) -> None:
    try:
        pickle.dumps((task, options))
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise TypeError(
            f"The rules and options cannot be sent to another process: {error}. Define their "
            "classes and functions at the top level of a module, or pass jobs=1."
        ) from error


def _submit(workers: Workers, work: WorkBatch) -> Future[Iterable[Results]]:
    try:
        return workers.submit(work)
    except Exception as error:  # Report it in order, after the earlier results.
        failed: Future[Iterable[Results]] = Future()
        failed.set_exception(error)
        return failed


def _wait_for(future: Future[Iterable[Results]], group: list[Page]) -> Iterable[Results]:
    try:
        return future.result()
    except StorageError as error:
        raise error from None
    except Exception as error:
        raise WorkerError(
            f"The workers failed at {group[0].name!r} or soon after: "
            f"{str(error).rstrip('.') or type(error).__name__}. Check their memory and their "
            "logs, or run the job in one process."
        ) from error
