"""Runs a command's task over its inputs, shows progress, reports errors and commits the output."""

from __future__ import annotations

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from typing import Any

from streamx.batch.inputs.page import Page
from streamx.batch.many.jobs import run
from streamx.batch.many.running import Outcomes, Task
from streamx.batch.outputs.sinks import OutputError, explained
from streamx.batch.outputs.writer import Writer
from streamx.cli.arguments import parser_options
from streamx.cli.messages import UsageError, describe, report
from streamx.cli.progress import Progress
from streamx.cli.repairs import CountingRepairs, Repairs
from streamx.cli.sources import Sources
from streamx.core.base.errors import StreamxError
from streamx.core.base.extras import require
from streamx.core.source import kinds


class Job:
    def __init__(self, arguments: Namespace, expects_xml: bool = False) -> None:
        self._arguments = arguments
        self._expects_xml = expects_xml
        self.options = parser_options(arguments)
        self.sources = Sources(arguments)
        self.progress = Progress(not arguments.quiet, self.sources.total_size)
        self.is_done = False  # A command sets this to stop reading inputs.
        self.has_worked = True
        self.whole_pages = self.failed_pages = 0
        self.is_page_whole = True
        self._repairs = Repairs()

    def names_sources(self) -> bool:
        is_wanted: bool | None = self._arguments.sources
        return self.sources.are_several() if is_wanted is None else is_wanted

    def pages(self) -> Iterator[Page]:
        return self.sources.pages()

    def outcomes(self, task: Task, pages: Iterable[Page]) -> Outcomes:
        """Yield each page with its result batches. A page's error is reported, not raised."""
        jobs = self._arguments.jobs
        task = CountingRepairs(task)
        pages = map(self._with_hints, pages)
        with ExitStack() as opened:
            opened.callback(self._report_repairs)
            opened.callback(self.progress.close)
            client = None
            if self._arguments.scheduler is not None:
                client = opened.enter_context(_connect(self._arguments))
            elif jobs is None:
                jobs = 1
            outcomes = run(task, pages, self.options, jobs or None, client, self.progress.advance)
            for page, batches in opened.enter_context(closing(outcomes)):
                self.is_page_whole = True
                yield page, self._reporting(page, batches)
                self.whole_pages += self.is_page_whole
                self.failed_pages += not self.is_page_whole
                if self.is_done:
                    return
            self._report_skipped()

    def _with_hints(self, page: Page) -> Page:
        page.may_be_partial = True
        page.expects_xml = self._expects_xml
        return page

    def _report_repairs(self) -> None:
        if self._repairs.count and not self._arguments.quiet:
            report(self._repairs.summary())
        self._repairs = Repairs()

    def _report_skipped(self) -> None:
        count, first = self.sources.skipped_count, self.sources.first_skipped
        if count and self.whole_pages and not self._arguments.quiet:
            self.progress.make_way()
            files = (
                "1 file that is not a page:"
                if count == 1
                else f"{count:,} files that are not pages, such as"
            )
            report(f"Skipped {files} {first!r}.")

    def _reporting(self, page: Page, batches: Iterator[Any]) -> Iterator[Any]:
        try:
            for batch in batches:
                if isinstance(batch, Repairs):
                    self._repairs.add(batch)
                else:
                    yield batch
        except (BrokenPipeError, OutputError):
            raise
        except Exception as error:  # A user's handler or validator may raise anything.
            self.is_page_whole = False
            self.fail(page, error)

    def fail(self, page: Page, error: Exception) -> None:
        self.has_worked = False
        self.progress.make_way()
        message = describe(error)
        report(message if repr(page.name) in message else f"{page.name}: {message}")

    def write(
        self,
        task: Task,
        writer: Writer,
        write_page: Callable[[Page, Iterator[Any]], None],
    ) -> bool:
        """Run `task`, hand each page's batches to `write_page`, and finish the output."""
        try:
            names_sources = self.names_sources()
            with closing(self.outcomes(task, self.pages())) as outcomes:
                for page, batches in outcomes:
                    writer.start_page(page.name if names_sources else None, page.address)
                    write_page(page, batches)
                    writer.end_page(self.is_page_whole)
            self._commit(writer)
        except OSError as error:
            if isinstance(error, BrokenPipeError) and not self.has_worked:
                return False
            raise explained(error, self._arguments.output) from None
        finally:
            writer.discard()
        return self.has_worked

    def summarise(
        self,
        task: Task,
        writer: Writer,
        add_page: Callable[[Page, Iterator[Any]], None],
        write_summary: Callable[[], None],
    ) -> bool:
        """As `write`, for one result about all of the pages. It is written even if some fail."""
        try:
            with closing(self.outcomes(task, self.pages())) as outcomes:
                for page, batches in outcomes:
                    add_page(page, batches)
            write_summary()
            self._commit(writer)
        except OSError as error:
            raise explained(error, self._arguments.output) from None
        finally:
            writer.discard()
        return self.has_worked

    def _commit(self, writer: Writer) -> None:
        """Commit the output. If an input failed, keep an existing file, which may be complete."""
        path = self._arguments.output
        if not self.failed_pages:
            writer.commit()
        elif not self.whole_pages:
            writer.give_up()
        elif path is not None and writer.replaces_file and os.path.isfile(path):
            name, compression = kinds.split_compression(os.path.realpath(path))
            stem, suffix = os.path.splitext(name)
            partial_path = f"{stem}.partial{suffix}{compression}"
            self.sources.refuse_to_overwrite(partial_path)
            writer.commit(partial_path)
            report(f"Not every input was read, so {path!r} is as it was. See {partial_path!r}.")
        else:
            writer.commit()


def clean_up_when_terminated() -> None:
    """Treat `kill` and a lost terminal as Ctrl-C, so that no temporary file stays."""
    import signal

    def interrupt(number: int, frame: object) -> None:
        raise KeyboardInterrupt(number)

    for name in ("SIGTERM", "SIGHUP"):
        with suppress(AttributeError):
            if signal.getsignal(getattr(signal, name)) == signal.SIG_DFL:  # Not under nohup.
                signal.signal(getattr(signal, name), interrupt)


def _connect(arguments: Namespace) -> Any:
    address = arguments.scheduler
    distributed = require("distributed", "dask", "--scheduler")
    try:
        distributed.comm.get_address_host_port(address)  # `Client` hangs on a bad address.
    except ValueError:
        raise UsageError(f"{address!r} is not a scheduler's address, tcp://HOST:PORT.") from None
    try:
        return distributed.Client(address, timeout=arguments.timeout or 30, set_as_default=False)
    except OSError as error:
        raise StreamxError(f"No Dask scheduler answers at {address!r}: {error}.") from None
