"""`streamx learn`."""

from __future__ import annotations

import json
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from typing import TYPE_CHECKING

from streamx.batch.inputs.page import Page
from streamx.batch.outputs import formats
from streamx.batch.outputs.sinks import explained
from streamx.cli.arguments import add_input_arguments, at_least
from streamx.cli.job import Job, clean_up_when_terminated
from streamx.cli.messages import UsageError, report
from streamx.core.base.options import Keywords
from streamx.core.source import kinds
from streamx.core.source.chunks import Source

if TYPE_CHECKING:
    from streamx.learn import Learned, Sample

USAGE = "[INPUT...] [-o FILE] [--example NAME=VALUE]... [options]"
EXAMPLES = """\
streamx learn list-1.html list-2.html -o rules.yaml
streamx learn products/ --kind detail -o product.yaml
streamx learn list.html --example name='Red kettle' --example price=49.50"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("learning").add_argument
    add("-o", "--output", metavar="FILE", help="write the rules to this .yaml or .json file")
    add("--force", action="store_true", help="replace the output file if it exists")
    add(
        "-e",
        "--example",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="a field's name and one of its values on the pages; repeat for each field",
    )
    add(
        "--kind",
        choices=("list", "detail"),
        help="whether a page lists many records or describes one (default: detected)",
    )
    add(
        "--preview",
        type=at_least(0),
        default=3,
        metavar="N",
        help="show N sample records (default: 3)",
    )
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    from streamx.learn import learn

    examples = _examples(arguments.example)
    job = Job(arguments)
    path = None if arguments.output == "-" else arguments.output
    _check_output(path, job, arguments.force)
    samples = _read_samples(job)
    if not job.has_worked:
        report("Not every input was read, so no rules were written.")
        return False
    learned = learn(samples, examples, kind=arguments.kind)
    _check_output(path, job, arguments.force)  # The file may have appeared meanwhile.
    _write(learned, path, job)
    if not arguments.quiet:
        _preview(learned, arguments.preview)
    for note in learned.notes:
        report(note)
    return True


def _examples(words: list[str]) -> dict[str, str]:
    examples = {}
    for word in words:
        name, _, value = (part.strip() for part in word.partition("="))
        if not (value and 0 < len(name) <= 100 and name.isprintable()):
            raise UsageError(f"An example is written as --example name=value, not {word!r}.")
        if name in examples:
            raise UsageError(f"The field {name!r} has two examples. Keep one.")
        examples[name] = value
    return examples


def _check_output(path: str | None, job: Job, may_replace: bool) -> None:
    job.sources.refuse_to_overwrite(path)
    if path is None:
        return
    if not os.path.basename(path) or os.path.isdir(path):
        raise UsageError(f"-o takes a file's name, and {path!r} is not one.")
    if kinds.split_compression(path)[1] or kinds.suffix_of(path) not in (
        "",
        ".yaml",
        ".yml",
        ".json",
    ):
        raise UsageError(f"Rules are written to a .yaml or .json file, and {path!r} is neither.")
    if os.path.isfile(path) and not may_replace:
        raise UsageError(f"{path!r} exists. Write elsewhere, or pass --force to replace it.")


def _read_samples(job: Job) -> list[Sample]:
    from streamx.learn.sample import MOST_PAGES

    pages = job.pages()
    with closing(job.outcomes(_as_sample, islice(pages, MOST_PAGES))) as outcomes:
        samples = [sample for _, batches in outcomes for sample in batches]
    if next(pages, None) is not None:
        report(f"Learning from the first {MOST_PAGES} pages.")
    return samples


def _as_sample(page: Page, source: Source, options: Keywords) -> Iterator[Sample]:
    from streamx.learn import Sample

    yield Sample(source, **options)


def _write(learned: Learned, path: str | None, job: Job) -> None:
    text = learned.yaml
    if kinds.suffix_of(path or "") == ".json":
        text = json.dumps(learned.rules, ensure_ascii=False, indent=2) + "\n"
    clean_up_when_terminated()
    try:
        sink = formats.open_sink(path, job.progress.make_way)
        try:
            sink.write(text.encode())
            sink.commit()
        finally:
            sink.discard()
    except OSError as error:
        raise explained(error, path) from None


def _preview(learned: Learned, count: int) -> None:
    from streamx.learn.writing import shortened

    fields = ", ".join(learned.records[0])
    where = "in a list" if learned.kind == "list" else "one on each page"
    report(f"Found {len(learned.records):,} records, {where}, with the fields {fields}.")
    for record in learned.records[:count]:
        shown = {
            name: shortened(value, 80) if len(str(value)) > 80 else value
            for name, value in record.items()
        }
        report(json.dumps(shown, ensure_ascii=False))
