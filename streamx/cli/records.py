"""`streamx records`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import streamx
from streamx.batch.inputs.page import Page
from streamx.batch.outputs.writer import source_column
from streamx.cli.arguments import add_input_arguments, add_output_arguments
from streamx.cli.destination import open_writer
from streamx.cli.job import Job
from streamx.cli.messages import report
from streamx.core.base.options import Keywords
from streamx.core.dispatch import record_calls
from streamx.core.source.chunks import Source

USAGE = "SELECTOR [INPUT...] [--list NAME] [-o FILE] [options]"
EXAMPLES = """\
streamx records item feed.rss
streamx records Record export.zip -o steps.parquet
streamx records 'dblp > article' dblp.xml.gz --list author -o articles.jsonl"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("selector", metavar="SELECTOR", help="the elements to write; 'streamx paths' suggests one")
    add(
        "-l",
        "--list",
        action="append",
        default=[],
        dest="lists",
        metavar="NAME",
        help="make children of this name a list even where there is only one; may be repeated",
    )
    add_output_arguments(parser, "jsonl")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    selector = arguments.selector
    lists = sorted({name.strip() for names in arguments.lists for name in names.split(",")})
    streamx.select(b"", selector).close()  # Check the selector before reading input.
    job = Job(arguments, expects_xml=True)
    writer = open_writer(arguments, job, ("records", selector))
    if writer.has_columns:
        from streamx.batch.outputs.uniform import UniformWriter

        writer = UniformWriter(writer, arguments.output)
    write: Callable[[Any], None]
    if writer.takes_json_lines:
        task, write = partial(_json_lines, selector, lists, job.names_sources()), writer.write_lines
    elif writer.takes_columns:
        task, write = partial(_places, selector, lists), writer.write_places
    else:
        task, write = partial(_dicts, selector, lists), writer.write_records
    has_records = False

    def write_page(page: Page, batches: Iterator[Any]) -> None:
        nonlocal has_records
        for batch in filter(None, batches):
            has_records = True
            write(batch)

    has_worked = job.write(task, writer, write_page)
    if has_worked and not has_records:
        report(f"No element matches {selector!r}. To see what the input holds, run streamx paths.")
    return has_worked


def _dicts(
    selector: str, lists: list[str], page: Page, source: Source, options: Keywords
) -> Iterator[Any]:
    return record_calls.as_dicts(source, selector, lists, options)


def _places(
    selector: str, lists: list[str], page: Page, source: Source, options: Keywords
) -> Iterator[Any]:
    return (
        each for each in record_calls.as_places(source, selector, lists, options) if each.length
    )


def _json_lines(
    selector: str,
    lists: list[str],
    names_source: bool,
    page: Page,
    source: Source,
    options: Keywords,
) -> Iterator[Any]:
    label = partial(_label, page.name) if names_source else None
    return record_calls.as_json_lines(source, selector, lists, options, label)


def _label(source: str, taken: list[str]) -> bytes:
    from streamx.batch.outputs.values import as_json

    return as_json({source_column(taken): source})[1:-1] + b","
