"""`streamx extract`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from streamx import Rules
from streamx.batch.inputs.page import Page
from streamx.batch.many.extracting import Extraction
from streamx.batch.many.running import Task
from streamx.batch.outputs.structured import json_lines
from streamx.batch.outputs.values import as_records
from streamx.batch.outputs.writer import labelled
from streamx.cli.arguments import add_input_arguments, add_output_arguments
from streamx.cli.destination import open_writer
from streamx.cli.job import Job
from streamx.cli.messages import report
from streamx.cli.rules import add_rules_argument, load_rules
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source
from streamx.rules.model.columns import Columns

USAGE = "RULES [INPUT...] [-o FILE] [--format F] [options]"
EXAMPLES = """\
streamx extract rules.yaml page.html
streamx extract rules.yaml crawl/ -j 4 -o products.csv
streamx extract shop.records:Product crawl.warc.gz -o shop.sqlite --table products"""


def add_arguments(parser: ArgumentParser) -> None:
    add_rules_argument(parser)
    add_output_arguments(parser, "jsonl")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    rules, file = load_rules(arguments.rules)
    job = Job(arguments)
    writer = open_writer(arguments, job, *_identity(rules, file), also_read=[file])
    writer.declare_rules(rules.definition)
    task: Task = Extraction(rules, True, writer.takes_columns)
    if writer.takes_json_lines:
        task = partial(_as_lines, task, job.names_sources())
    has_records = False

    def write_page(page: Page, batches: Iterator[Any]) -> None:
        nonlocal has_records
        for batch in batches:
            if isinstance(batch, Exception):
                job.fail(page, batch)
                writer.skip_invalid_record()
            elif isinstance(batch, Columns):
                has_records |= batch.length > 0
                writer.write_columns(batch)
            elif batch:
                has_records = True
                if writer.takes_json_lines:
                    writer.write_lines(batch)
                else:
                    writer.write_records(as_records(batch))

    has_worked = job.write(task, writer, write_page)
    if has_worked and not has_records:
        report(f"The rules found no record. To see why, run: streamx explain {arguments.rules}")
    return has_worked


def _identity(rules: Rules[Any], file: str) -> tuple[object, str | None]:
    """Return the rules' definition and their file's path, which is None for rules from a pipe."""
    path = os.path.realpath(file) if os.path.isfile(file) else None
    if path is None or not isinstance(rules.definition, type):
        return rules.definition, path
    name = rules.definition.__qualname__
    return (name, Path(path).read_bytes()), f"{path}:{name}"


def _as_lines(
    task: Task, names_source: bool, page: Page, source: Source, options: Keywords
) -> Iterator[bytes | Exception]:
    """Serialise records to JSON Lines in the worker, which is cheaper than pickling them."""
    name = page.name if names_source else None
    for batch in task(page, source, options):
        is_error = isinstance(batch, Exception)
        yield batch if is_error else json_lines(labelled(as_records(batch), name))
