"""Runs a job in this process, or in workers if the caller asks for them."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from streamx.batch.inputs.page import OnRead, Page, ignore_size
from streamx.batch.many.running import Outcomes, Task, run_here
from streamx.core.base.options import Keywords


def run(
    task: Task,
    pages: Iterable[Page],
    options: Keywords,
    jobs: int | None = 1,
    executor: Any = None,
    on_read: OnRead = ignore_size,
) -> Outcomes:
    """Run `task` on each page. `jobs=None` uses every core, or all of the executor's workers."""
    if jobs == 1 and executor is None:
        return run_here(task, pages, options, on_read)
    from streamx.batch.many.scheduling import run_in_workers

    return run_in_workers(task, pages, options, jobs, executor, on_read)
