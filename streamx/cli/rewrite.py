"""`streamx rewrite`."""

from __future__ import annotations

import errno
import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

import streamx
from streamx.batch.inputs.page import Page
from streamx.batch.outputs.sinks import StandardOutput, explained
from streamx.cli import loading
from streamx.cli.arguments import add_input_arguments
from streamx.cli.job import Job, clean_up_when_terminated
from streamx.cli.messages import UsageError, describe
from streamx.cli.mirror import Mirror
from streamx.core.base.options import Keywords
from streamx.core.dispatch.calls import rewrite_as_xml, rewrite_in_place
from streamx.core.dispatch.handler_set import Handlers
from streamx.core.source import kinds
from streamx.core.source.atomic import AtomicFile
from streamx.core.source.chunks import Source

USAGE = "[INPUT...] [--drop SEL] [--unwrap SEL] [--set-attr SEL NAME=VALUE] [-o PATH] [...]"
EXAMPLES = """\
streamx rewrite page.html --drop 'script, style' --drop .comment --unwrap font
streamx rewrite site/ --drop .ad -o clean/
streamx rewrite site/ --handlers fixes.py:HANDLERS --in-place
streamx rewrite site/ --set-attr img loading=lazy --drop-attrs style --in-place
streamx rewrite page.html --slim
streamx rewrite page.html --xhtml -o page.xhtml"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--drop",
        action="append",
        metavar="SEL",
        help="remove the matches (.comment means HTML comments; for the class, write *.comment)",
    )
    add("--unwrap", action="append", metavar="SEL", help="replace each match with its content")
    add(
        "--keep-attrs",
        action="append",
        metavar="a,b",
        help="remove all attributes but these; data-* stands for all that start with data-",
    )
    add("--drop-attrs", action="append", metavar="a,b", help="remove these attributes")
    add(
        "--set-attr",
        action="append",
        nargs=2,
        metavar=("SEL", "NAME=VALUE"),
        help="set an attribute on each match",
    )
    add("--slim", action="store_true", help="cut the page down for a language model's prompt")
    add(
        "--handlers",
        action="append",
        metavar="module:name",
        help="also apply these handlers: a dict, list, function or HandlerSet (or file.py:name)",
    )
    add("--parent-first", action="store_true", help="run handlers on parents before children")
    add(
        "--normalize",
        action="store_true",
        help="write the standard's serialisation, in UTF-8, instead of keeping the source's bytes",
    )
    add("--xhtml", action="store_true", help="write well-formed XML; holds each page in memory")
    add("-o", "--output", metavar="PATH", help="the output file, or a folder for several inputs")
    add("--in-place", action="store_true", help="replace each input file with its result")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    rewriter = _Rewriter(arguments)
    job = Job(arguments)
    if arguments.scheduler is not None:
        raise UsageError("rewrite writes files on this machine. Use -j in place of --scheduler.")
    path = None if arguments.output == "-" else arguments.output
    pages = job.pages()
    is_folder = path is not None and (path.endswith(os.sep) or os.path.isdir(path))
    main_page = job.sources.main_page() if path is None or kinds.has_page_name(path) else None
    if arguments.in_place:
        if arguments.output is not None or job.sources.paths != job.sources.names:
            raise UsageError("--in-place takes files and folders, and no -o.")
        job.sources.skips_archives = True
        named = set(job.sources.paths)
        pages = (_in_place(page, page.path in named) for page in _each_file_once(pages))
    elif is_folder or (job.sources.are_several() and main_page is None):
        if path is None:
            raise UsageError("Each page needs a file of its own. Pass -o FOLDER or --in-place.")
        pages = map(Mirror(path, job.sources).place, pages)
        rewriter.makes_folders = True
    else:
        job.sources.refuse_to_overwrite(path, map(loading.file_of, arguments.handlers or ()))
        arguments.jobs = 1
        if path is None:
            rewriter.stdout = StandardOutput(job.progress.make_way)
        pages = (page.bound_for(path) for page in main_page or pages)
    clean_up_when_terminated()
    with closing(job.outcomes(rewriter, pages)) as outcomes:
        for _, batches in outcomes:
            list(batches)
    return job.has_worked


def _each_file_once(pages: Iterator[Page]) -> Iterator[Page]:
    """Skip a file that was already named, directly or through a link, to rewrite it only once."""
    seen = set()
    for page in pages:
        if page.path is None:
            yield page
        elif (real := os.path.realpath(page.path)) not in seen:
            seen.add(real)
            yield page


def _in_place(page: Page, is_named: bool) -> Page:
    if isinstance(page.content, Exception):
        return page
    if page.path is None:
        return Page(page.name, UsageError("A page in an archive cannot be replaced. Use -o."))
    if not (is_named or kinds.has_page_name(page.path)):
        problem = "This may be a template or a program. To replace it, name it as an input."
        return Page(page.name, UsageError(problem))
    return page.bound_for(page.path)


class _Rewriter:
    """The task that rewrites a page. Each process loads the handlers, which may not pickle."""

    def __init__(self, arguments: Namespace) -> None:
        self._edits = _read_edits(arguments)
        self._is_xhtml: bool = arguments.xhtml
        self._is_in_place: bool = arguments.in_place
        self._normalizes: bool = arguments.normalize
        self.stdout: StandardOutput | None = None
        self.makes_folders = False
        try:
            _handlers(self._edits)
        except (streamx.HandlerError, streamx.MarkupError) as error:
            raise UsageError(describe(error)) from None

    def __call__(self, page: Page, source: Source, options: Keywords) -> Iterator[None]:
        path = page.destination or ""
        try:
            self._write(source, path, options)
        except OSError as error:
            if not isinstance(error.filename, str) or Path(error.filename) != Path(path):
                raise
            problem = explained(error, path)
            if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EPIPE):
                raise problem from None  # End the job: every other page would fail too.
            raise streamx.StreamxError(str(problem)) from None
        yield None

    def _write(self, source: Source, path: str, options: Keywords) -> None:
        handlers = _handlers(self._edits)
        if self.makes_folders:
            os.makedirs(os.path.dirname(path), exist_ok=True)
        if not self._is_xhtml:
            if self._is_in_place:
                rewrite_in_place(source, handlers, Path(path), self._normalizes, options)
            else:
                out = Path(path) if self.stdout is None else self.stdout.for_any_encoding()
                streamx.rewrite(source, handlers, out, normalize=self._normalizes, **options)
            return
        text = rewrite_as_xml(source, handlers, **options)
        if self.stdout is not None:
            self.stdout.write(text.encode())
            return
        file = AtomicFile(path)
        try:
            file.write(text)
            file.commit()
        finally:
            file.discard()


class _Edits(NamedTuple):
    """The flags that make handlers, in the order in which those apply."""

    unwrapped: tuple[str, ...]
    dropped: tuple[str, ...]
    is_slim: bool
    kept_attributes: tuple[str, ...] | None
    dropped_attributes: tuple[str, ...]
    assignments: tuple[tuple[str, str, str], ...]  # A selector, a name and a value.
    references: tuple[str, ...]


def _read_edits(arguments: Namespace) -> _Edits:
    assignments = []
    for selector, assignment in arguments.set_attr or ():
        name, equals, value = assignment.partition("=")
        if not equals:
            raise UsageError(f"--set-attr takes NAME=VALUE. For no value, write {name + '='!r}.")
        assignments.append((selector, name, value))
    return _Edits(
        tuple(arguments.unwrap or ()),
        tuple(arguments.drop or ()),
        arguments.slim,
        None if arguments.keep_attrs is None else _names_in(arguments.keep_attrs),
        _names_in(arguments.drop_attrs or []),
        tuple(assignments),
        tuple(arguments.handlers or ()),
    )


def _names_in(lists: list[str]) -> tuple[str, ...]:
    return tuple(" ".join(lists).replace(",", " ").split())


@cache
def _handlers(edits: _Edits) -> streamx.HandlerSet:
    unwrapped = dict.fromkeys(edits.unwrapped, streamx.UNWRAP)
    own: list[Handlers] = [unwrapped | dict.fromkeys(edits.dropped, streamx.DROP)]
    if edits.is_slim:
        own.append(streamx.handlers.slim())
    if edits.kept_attributes is not None or edits.dropped_attributes:
        edit = streamx.edit_attrs(edits.kept_attributes, edits.dropped_attributes)
        own.append({".startElement": edit})
    for selector, name, value in edits.assignments:
        own.append({selector: streamx.edit_attrs(set={name: value})})
    loaded = map(loading.load, edits.references)
    return streamx.HandlerSet([streamx.HandlerSet(own, use_dot_names=True), *loaded])
