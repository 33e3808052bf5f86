"""`streamx metadata`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from dataclasses import fields
from importlib import import_module
from typing import Any

from streamx.batch.inputs.page import Page
from streamx.batch.many.emitting import emitted
from streamx.batch.outputs.writer import Record
from streamx.cli.arguments import add_input_arguments, add_output_arguments
from streamx.cli.destination import open_writer
from streamx.cli.job import Job
from streamx.core.base.options import Keywords
from streamx.core.dispatch.sinks.record_sink import RecordSink
from streamx.core.source.chunks import Source

USAGE = "[INPUT...] [-o FILE] [options]"
EXAMPLES = """\
streamx metadata https://example.com/tea
streamx metadata crawl.warc.gz -j 4 -o metadata.jsonl"""


def add_arguments(parser: ArgumentParser) -> None:
    add_output_arguments(parser, "jsonl")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    job = Job(arguments)
    writer = open_writer(arguments, job, ("metadata",))

    def write_page(page: Page, batches: Iterator[Any]) -> None:
        for records in batches:
            writer.write_records(records)

    return job.write(_records, writer, write_page)


def _records(page: Page, source: Source, options: Keywords) -> Iterator[list[Record]]:
    metadata = import_module("streamx.handlers").metadata  # Only an installed package has it.
    sink = RecordSink()
    for batch in emitted(sink, metadata(sink.emit), source, options):
        yield [{each.name: getattr(found, each.name) for each in fields(found)} for found in batch]
