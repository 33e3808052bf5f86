"""`streamx content`."""

from __future__ import annotations

import os
from argparse import ArgumentParser, Namespace
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from streamx import Document, StreamxError, parse
from streamx.batch.inputs.page import Page
from streamx.batch.many.running import run_here
from streamx.batch.outputs.sinks import explained
from streamx.cli.arguments import add_input_arguments, add_output_arguments
from streamx.cli.destination import open_writer
from streamx.cli.job import Job
from streamx.cli.messages import UsageError, report
from streamx.content import Content, Template, TemplateError
from streamx.content.sample import SAMPLE_SIZE, Sample
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source, unreadable

USAGE = "[INPUT...] [-o FILE] [--markdown] [--metadata] [options]"
EXAMPLES = """\
streamx content saved/ > articles.jsonl
streamx content https://example.com/a --markdown --metadata
streamx content https://example.com/a https://example.com/b --save-template example.json
streamx content --template example.json crawl.warc.gz -j 4 -o articles.parquet"""

# How far to look ahead for more pages of a site.
_MOST_WAITING_PAGES = 10_000
_MOST_WAITING_BYTES = 128 << 20
_MOST_TEMPLATES = 1_000

_Record = dict[str, str | None]


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--markdown", action="store_true", help="add the main text as Markdown")
    add("--metadata", action="store_true", help="add the author, date and language")
    add("--one-site", action="store_true", help="treat all inputs as pages of one site")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--save-template", metavar="FILE", help="save the parts that one site's pages share")
    add("--template", metavar="FILE", help="use a saved template for every input")
    add_output_arguments(parser, "jsonl")
    parser.set_defaults(sources=True)
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    job = _SiteJob(arguments)
    if arguments.save_template is not None:
        _check_template_path(arguments, job)
    writer = open_writer(arguments, job, "content", also_read=filter(None, [arguments.template]))

    def write_page(page: Page, records: Iterator[_Record]) -> None:
        writer.write_records(list(records))

    has_worked = job.write(partial(_read, job.fields), writer, write_page)
    if arguments.save_template is None:
        return has_worked
    return _save(job, arguments.save_template) and has_worked


def _check_template_path(arguments: Namespace, job: Job) -> None:
    path = arguments.save_template
    if path == "-" or not os.path.basename(path) or os.path.isdir(path):
        raise UsageError(f"--save-template takes a file's name, and {path!r} is not one.")
    if not os.path.isdir(folder := os.path.dirname(path) or "."):
        raise UsageError(f"There is no folder {folder!r} for the template. Make it first.")
    if arguments.output and os.path.realpath(path) == os.path.realpath(arguments.output):
        raise UsageError("--save-template and -o name one file. Give each its own.")
    job.sources.refuse_to_overwrite(path)
    if _has_content(path):
        try:  # `--save-template *.html` would otherwise overwrite the first page.
            Template.load(path)
        except TemplateError as error:
            raise UsageError(f"--save-template replaces only a template: {error}") from None


def _has_content(path: str) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) > 0


def _save(job: _SiteJob, path: str) -> bool:
    template = next(iter(job.templates.values()), None)
    if template is None:
        report(f"No page had any text to learn from, so {path!r} was not written.")
        return False
    if job.failed_pages and os.path.isfile(path):
        report(f"Not every input was read, so {path!r} is as it was.")
        return False
    try:
        if _has_content(path):
            template.drop = Template.load(path).drop  # Keep the user's own selectors.
        template.save(path)
    except OSError as error:
        raise explained(error, path) from None
    return True


class _PreparedPage(Page):
    """A page together with its site's template, or with its record if already extracted."""

    def __init__(self, page: Page, known: Template | _Record) -> None:
        vars(self).update(vars(page))
        self.known = known
        if isinstance(known, dict):
            self.content, self.size = b"", 0


def _read(fields: list[str], page: Page, source: Source, options: Keywords) -> Iterator[_Record]:
    known = page.known if isinstance(page, _PreparedPage) else Template()
    yield known if isinstance(known, dict) else _record_of(known.read(source, **options), fields)


def _record_of(content: Content, fields: list[str]) -> _Record:
    return {name: getattr(content, name) for name in fields}


def _parse(page: Page, source: Source, options: Keywords) -> Iterator[Document]:
    yield parse(source, **options)


@dataclass
class _QueuedPage:
    page: Page
    site: str
    size: int
    # The pages to compare this page with, including itself. Emptied once they have been read.
    sample: list[_QueuedPage] = field(default_factory=list)


class _SiteJob(Job):
    """Keeps the order of the inputs: a page waits until its site's sample is complete."""

    def __init__(self, arguments: Namespace) -> None:
        super().__init__(arguments)
        self.fields = ["title"]
        self.fields += ["author", "date", "language"] if arguments.metadata else []
        self.fields += ["text", "markdown"] if arguments.markdown else ["text"]
        self._is_one_site = arguments.one_site or arguments.template is not None
        self._saves = arguments.save_template is not None
        self._is_remote = arguments.scheduler is not None
        self._first_site: str | None = None
        self._samples: dict[str, list[_QueuedPage]] = {}
        self.templates: dict[str, Template] = {}
        if arguments.template is not None:
            try:
                self.templates[""] = Template.load(arguments.template)
            except TemplateError as error:
                raise UsageError(str(error)) from None

    def pages(self) -> Iterator[Page]:
        queue: deque[_QueuedPage] = deque()
        size = 0
        for page in super().pages():
            queue.append(self._admit(page))
            size += queue[-1].size
            while queue:
                is_full = len(queue) > _MOST_WAITING_PAGES or size > _MOST_WAITING_BYTES
                if queue[0].sample and not (is_full and len(queue) > 1):
                    break
                size -= queue[0].size
                yield self._release(queue.popleft())
        while queue:
            yield self._release(queue.popleft())

    def _admit(self, page: Page) -> _QueuedPage:
        size = len(page.content) if isinstance(page.content, bytes) else page.size
        if isinstance(page.content, Exception):
            return _QueuedPage(page, "", size)
        waiting = _QueuedPage(page, "" if self._is_one_site else _site_of(page), size)
        if self._saves:
            self._refuse_second_site(waiting.site)
        if waiting.site in self.templates:
            waiting.page = self._with_template(page, self.templates[waiting.site])
        else:
            waiting.sample = self._samples.setdefault(waiting.site, [])
            waiting.sample.append(waiting)
            if len(waiting.sample) == SAMPLE_SIZE:
                self._learn(waiting.site)
        return waiting

    def _release(self, waiting: _QueuedPage) -> Page:
        if waiting.sample:
            self._learn(waiting.site)
        return waiting.page

    def _learn(self, site: str) -> None:
        members = self._samples.pop(site)
        if len(members) > 1 or self._saves:  # A worker can read a lone page.
            documents = {}
            pages = [member.page for member in members]
            outcomes = run_here(_parse, pages, self.options, self.progress.advance)
            for number, (page, parsed) in enumerate(outcomes):
                try:
                    (documents[number],) = parsed
                except StreamxError as error:  # Reported when the job reaches this page.
                    page.content = error
            sample = Sample(documents.values())
            contents = sample.contents()
            for number, content in zip(documents, contents, strict=True):
                members[number].page = _PreparedPage(
                    pages[number], _record_of(content, self.fields)
                )
            has_text = any(content.text for content in contents)
            if has_text and (len(members) == SAMPLE_SIZE or self._saves):
                self.templates[site] = sample.template()
                if len(self.templates) > _MOST_TEMPLATES:
                    del self.templates[next(iter(self.templates))]
        members.clear()

    def _with_template(self, page: Page, template: Template) -> Page:
        if self._is_remote and page.content is None and page.path is not None:
            try:  # `Cluster` would send the file as a plain page, without its template.
                page.content = Path(page.path).read_bytes()
            except OSError as error:
                page.content = unreadable(page.path, error)
        return _PreparedPage(page, template)

    def _refuse_second_site(self, site: str) -> None:
        if self._first_site is None:
            self._first_site = site
        elif site != self._first_site:
            raise UsageError(
                f"A template is for one site, but the inputs are from {self._first_site!r} and "
                f"{site!r}. Leave one out, or pass --one-site if they are the same site."
            )


def _site_of(page: Page) -> str:
    if page.url is not None:
        with suppress(ValueError):
            return urlsplit(page.url).netloc.rpartition("@")[2].lower().removeprefix("www.")
    if page.member is not None:
        return os.path.dirname(page.name)
    return page.name if page.path is None else os.path.dirname(os.path.abspath(page.path))
