"""A new process for a benchmark that needs cold caches, a memory peak of its own, or a cap."""

import multiprocessing
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from typing import Any

_pool: ProcessPoolExecutor | None = None
_task: Callable[[], Any]  # Set in the worker.


def start(prepare: Callable[..., Callable[[], Any]], *args: object, method: str = "spawn") -> None:
    """Start a worker in place of the last. In it, `prepare(*args)` makes the task for `run`."""
    global _pool
    stop()
    _pool = ProcessPoolExecutor(1, multiprocessing.get_context(method))
    call(_prepare, prepare, *args)


def stop() -> None:
    if _pool:
        _pool.shutdown()


def call(function: Callable[..., Any], *args: object) -> Any:
    return _pool.submit(function, *args).result()


def run() -> Any:
    return call(_run)


def cpu_seconds() -> float:
    """A timer for pytest-benchmark, which reads the worker's clock."""
    return call(time.process_time)


def _prepare(prepare: Callable[..., Callable[[], Any]], *args: object) -> None:
    global _task
    _task = prepare(*args)


def _run() -> Any:
    return _task()
