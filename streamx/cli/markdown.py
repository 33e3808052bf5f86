"""`streamx markdown`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING

import streamx
from streamx.batch.inputs.page import Page
from streamx.batch.outputs.sinks import FileOutput, explained
from streamx.cli.arguments import add_input_arguments, add_output_arguments
from streamx.cli.destination import open_writer
from streamx.cli.job import Job, clean_up_when_terminated
from streamx.cli.messages import UsageError, describe
from streamx.cli.mirror import Mirror
from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch import running
from streamx.core.dispatch.batches import batches_from
from streamx.core.dispatch.handler_set import compile_for_nodes
from streamx.core.dispatch.sinks.record_sink import RecordSink
from streamx.core.source.chunks import Source

if TYPE_CHECKING:  # `handlers/` becomes `streamx.handlers` only when it is installed.
    from handlers import markdown, prune
else:
    from streamx.handlers import markdown, prune

USAGE = "[INPUT...] [--drop SEL] [--template FILE] [--no-links] [--no-images] [-o PATH] [options]"
EXAMPLES = """\
streamx markdown https://example.com/tea --drop 'nav, footer'
streamx markdown page.html --base-url https://example.com/ --no-images -o page.md
streamx markdown site/ --template example.json -o notes/
streamx markdown crawl.warc.gz -j 4 -o corpus.jsonl"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--drop", action="append", metavar="SEL", help="leave out the elements that match")
    add("--template", metavar="FILE", help="leave out the boilerplate that a saved template names")
    add("--no-links", action="store_true", help="keep only the text of links")
    add("--no-images", action="store_true", help="leave out images")
    add_output_arguments(parser, "markdown")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    converter = _Converter(arguments)
    job = Job(arguments)
    path = arguments.output
    if path not in (None, "-") and (path.endswith(("/", os.sep)) or os.path.isdir(path)):
        return _write_folder(arguments, job, converter)
    definition = "markdown", arguments.drop, arguments.no_links, arguments.no_images
    writer = open_writer(arguments, job, definition, also_read=filter(None, [arguments.template]))

    def write_page(page: Page, pieces: Iterator[str]) -> None:
        writer.write_text("markdown", pieces)

    return job.write(converter, writer, write_page)


def _write_folder(arguments: Namespace, job: Job, converter: _Converter) -> bool:
    """Write a `.md` file for each page. One that fails leaves no file."""
    for flag in ("--format", "--source", "--no-source", "--table", "--keep-formulas", "--bom"):
        if flag in arguments.flags:
            raise UsageError(f"{flag} does not apply: a folder gets Markdown files. Leave it out.")
    pages = map(Mirror(arguments.output, job.sources, ".md").place, job.pages())
    clean_up_when_terminated()
    with closing(job.outcomes(converter, pages)) as outcomes:
        for page, pieces in outcomes:
            if page.destination is None:
                list(pieces)  # That reports why it has none.
                continue
            try:
                _write_file(page.destination, pieces, job)
            except OSError as error:
                raise explained(error, page.destination) from None
    return job.has_worked


def _write_file(path: str, pieces: Iterator[str], job: Job) -> None:
    os.makedirs(os.path.dirname(path), exist_ok=True)
    file = FileOutput(path)
    try:
        for piece in pieces:
            file.write(piece.encode())
        if job.is_page_whole:
            file.commit(None)
    finally:
        file.discard()


class _Converter:
    """The task that yields a page's Markdown in pieces."""

    def __init__(self, arguments: Namespace) -> None:
        self._links = not arguments.no_links
        self._images = not arguments.no_images
        try:
            self._dropping = [prune(*arguments.drop or ())]
        except streamx.HandlerError as error:
            raise UsageError(describe(error)) from None
        if arguments.template is not None:
            from streamx.content import Template

            self._dropping.append(Template.load(arguments.template).handlers())

    def __call__(self, page: Page, source: Source, options: Keywords) -> Iterator[str]:
        def write(piece: str) -> None:
            session.hand_over(piece)

        layout = markdown(write, links=self._links, images=self._images)
        binding = compile_for_nodes([*self._dropping, layout], None)
        with closing(running.opened(source, read_options(options))) as reader:
            session = reader.new_session(binding, RecordSink())
            for pieces in batches_from(session, reader.chunks):
                yield from pieces
