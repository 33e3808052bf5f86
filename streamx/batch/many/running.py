"""Runs a task on each page in this process. The results keep the order of the pages."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeAlias

from streamx.batch.inputs.page import OnRead, Page, open_page
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source

# A task yields batches of results for one page. It must be picklable to run in another process.
Task: TypeAlias = Callable[[Page, Source, Keywords], Iterator[Any]]
# Each page with its batches. If the page fails, its iterator raises after the earlier batches.
Outcomes: TypeAlias = Generator[tuple[Page, Iterator[Any]], None, None]


def run_here(task: Task, pages: Iterable[Page], options: Keywords, on_read: OnRead) -> Outcomes:
    for page in pages:
        batches = _batches(task, page, options, on_read)
        try:
            yield page, batches
        finally:
            batches.close()


def _batches(
    task: Task, page: Page, options: Keywords, on_read: OnRead
) -> Generator[Any, None, None]:
    with open_page(page, options, on_read) as (source, options):
        if page.content is None and page.path and reads_other_files(options):
            from pathlib import Path

            yield from task(page, Path(page.path), options)  # Included files are relative to it.
        else:
            yield from task(page, source, options)


def reads_other_files(options: Keywords) -> bool:
    return bool(options.get("xinclude") or options.get("validate"))
