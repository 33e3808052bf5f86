"""`streamx paths`."""

from __future__ import annotations

import shlex
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from streamx.batch.inputs.page import Page
from streamx.batch.outputs.lines import LinesWriter
from streamx.batch.paths import DEEPEST, MOST_PATHS, PathCounts, count_paths
from streamx.cli.arguments import add_input_arguments, add_output_arguments
from streamx.cli.destination import open_writer
from streamx.cli.job import Job
from streamx.cli.messages import UsageError, report
from streamx.cli.sources import is_url
from streamx.core.source.chunks import without_password

USAGE = "[INPUT...] [-o FILE] [options]"
EXAMPLES = """\
streamx paths export.zip
streamx paths https://example.com/feed.rss
streamx paths dump.xml.gz -o paths.csv"""

_WIDEST_PADDING = 60
# The flags without which `records` would read the input differently, or not at all.
_READING_FLAGS = ("parser", "encoding", "fragment", "dtd")


def add_arguments(parser: ArgumentParser) -> None:
    add_output_arguments(parser, "lines")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    if arguments.sources is not None:
        raise UsageError("paths adds up all of its inputs, so it names no source. Leave that out.")
    arguments.null = False
    job = Job(arguments, expects_xml=True)
    writer = open_writer(arguments, job, "paths")
    counts = PathCounts()

    def add_page(page: Page, batches: Iterator[PathCounts]) -> None:
        for batch in batches:
            counts.add(batch)

    def write_counts() -> None:
        writer.start_page(None, " ".join(job.sources.names))
        if isinstance(writer, LinesWriter):
            writer.write_values("", [*_table(counts), *_suggestions(counts, arguments)])
        else:
            writer.write_records(counts.records())
        writer.end_page(True)

    has_worked = job.summarise(count_paths, writer, add_page, write_counts)
    if counts.unlisted:
        report(
            f"{counts.unlisted:,} elements and attributes are not listed: paths remembers the "
            f"first {MOST_PATHS:,} paths, down to a depth of {DEEPEST}."
        )
    return has_worked


def _table(counts: PathCounts) -> Iterator[str]:
    rows = [(f"{each['count']:,}", each["path"], each["sample"]) for each in counts.records()]
    if rows:
        rows.insert(0, ("count", "path", "sample"))
    count_width = max((len(row[0]) for row in rows), default=0)
    path_width = min(max((len(row[1]) for row in rows), default=0), _WIDEST_PADDING)
    for count, path, sample in rows:
        yield f"{count:>{count_width}}  {path:{path_width}}  {sample or ''}".rstrip()


def _suggestions(counts: PathCounts, arguments: Namespace) -> Iterator[str]:
    """An archive may hold documents of several kinds, each with records of its own."""
    selectors = counts.record_selectors()
    if selectors:
        yield ""
    for root, selector in selectors.items():
        place = f" in /{root}" if len(selectors) > 1 else ""
        yield f"To get the records{place}, run: {_records_command(selector, arguments)}"


def _records_command(selector: str, arguments: Namespace) -> str:
    words = ["streamx", "records", selector]
    for name in _READING_FLAGS:
        if value := getattr(arguments, name, None):
            words += [f"--{name}", value]
    inputs = [without_password(name) if is_url(name) else name for name in arguments.inputs]
    if any(name.startswith("-") and name != "-" for name in inputs):
        words.append("--")
    return shlex.join([*words, *inputs])
