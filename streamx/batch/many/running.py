"""Running a task on each page. The results come in the order of the pages."""

from __future__ import annotations

from collections.abc import Callable, Generator, Iterable, Iterator
from typing import Any, TypeAlias

from streamx.batch.inputs.page import OnRead, Page, ignore_size, open_page
from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch.calls import batches_from
from streamx.core.dispatch.handler_set import Handlers, compile_for_nodes
from streamx.core.dispatch.session import new_session
from streamx.core.source.chunks import Source
from streamx.core.source.opening import open_source

_BATCH = 256

# A task yields batches of results. It must pickle to run in another process.
Task: TypeAlias = Callable[[Page, Source, Keywords], Iterator[Any]]
# Each page with its batches. They raise the page's fault, if any, after those that came before it.
Outcomes: TypeAlias = Generator[tuple[Page, Iterator[Any]], None, None]


def run(
    task: Task,
    pages: Iterable[Page],
    options: Keywords,
    jobs: int | None = 1,
    executor: Any = None,
    on_read: OnRead = ignore_size,
) -> Outcomes:
    """`jobs=None` is every core, or all of the executor's workers."""
    if jobs == 1 and executor is None:
        return run_here(task, pages, options, on_read)
    from streamx.batch.many.scheduling import run_apart

    return run_apart(task, pages, options, jobs, executor, on_read)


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
    with open_page(page, options, on_read) as (chunks, options):
        if page.content is None and page.path and reads_other_files(options):
            from pathlib import Path

            yield from task(page, Path(page.path), options)  # They look for files beside it.
        else:
            yield from task(page, chunks, options)


def reads_other_files(options: Keywords) -> bool:
    return bool(options.get("xinclude") or options.get("validate"))


def emitted(
    handlers_for: Callable[[Callable[[Any], None]], Handlers], source: Source, keywords: Keywords
) -> Iterator[list[Any]]:
    """Scan with the handlers that `handlers_for(emit)` gives; yield their results a few at once."""
    program = compile_for_nodes(handlers_for(lambda result: session.hand_over(result)), None)
    with open_source(source, read_options(keywords)) as (chunks, options):
        session = new_session(chunks, program, options, False, None)
        yield from batches_from(session, chunks, _BATCH)
