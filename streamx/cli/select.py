"""`streamx select`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial

import streamx
from streamx.batch.inputs.page import Page
from streamx.cli.arguments import add_input_arguments, add_output_arguments, at_least
from streamx.cli.destination import open_writer
from streamx.cli.job import Job
from streamx.cli.messages import UsageError
from streamx.core.base.options import Keywords
from streamx.core.nodes.value_reading import compile_values
from streamx.core.selectors.compiler import attribute_name
from streamx.core.source.chunks import Source

USAGE = "SELECTOR [INPUT...] [--xpath] [--text | --attr NAME] [--limit N] [--count] [options]"
EXAMPLES = """\
streamx select a --attr href page.html
streamx select 'nav a::text' page.html
curl -s https://example.com | streamx select h1 --text
streamx select 'url > loc' sitemap.xml.gz --count
streamx select --xpath '//dt[.="Price"]/following-sibling::dd[1]/text()' page.html
streamx select title crawl.warc.gz --text -o titles.csv"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "selector",
        metavar="SELECTOR",
        help="a CSS selector, such as 'tr:has(.late)'; may end in ::attr(NAME), ::text or ::html",
    )
    add(
        "--xpath",
        action="store_true",
        help="SELECTOR is XPath; holds the whole page in memory",
    )
    add("-t", "--text", action="store_true", help="print the text, with white space collapsed")
    add("-a", "--attr", metavar="NAME", help="print this attribute of the matches that have it")
    add("-n", "--limit", type=at_least(1), metavar="N", help="stop after N matches over all inputs")
    add("-c", "--count", action="store_true", help="print the number of matches in each input")
    add("-0", "--null", action="store_true", help="end each match with NUL; keep its line breaks")
    add_output_arguments(parser, "lines")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    if arguments.text and arguments.attr is not None:
        raise UsageError("Pass --text or --attr, not both. For several fields, use extract.")
    finds_elements = True
    ending = ""
    if arguments.xpath:  # Either way, the selector is checked before any input is read.
        from streamx.cli import select_xpath

        needs_nodes = arguments.count or arguments.attr is not None
        finds_elements = select_xpath.check(arguments.selector, needs_nodes)
    elif "::" in arguments.selector and (ending := _take_ending(arguments)):
        finds_elements = ending == "html"
    else:
        streamx.select(b"", arguments.selector).close()
    if arguments.attr is not None:
        form, field = "attribute", attribute_name(arguments.attr)
        if field is None:
            raise UsageError("--attr takes the name of one attribute. For several, use extract.")
    else:
        form = field = "count" if arguments.count else "text" if arguments.text else "html"
    base_url = arguments.base_url if form in ("html", "attribute") else None
    if arguments.xinclude or arguments.validate:  # With these, the base may be a folder.
        base_url = base_url if _is_absolute(base_url or "") else None
    elif base_url is not None and not _is_absolute(base_url):
        raise UsageError(f"--base-url takes a whole URL, as in https://..., not {base_url!r}.")
    if form == "html" and not finds_elements:
        field = ending or "value"
    if arguments.xpath:
        task = partial(select_xpath.matches, arguments.selector, form, field, base_url)
    elif ending:
        task = partial(_values, arguments.selector, arguments.limit)
    elif form == "attribute" and base_url is None:
        from streamx.core.selectors.endings import with_attribute

        task = partial(_values, with_attribute(arguments.selector, field), arguments.limit)
    else:
        task = partial(_matches, arguments.selector, form, field, arguments.limit, base_url)
    job = Job(arguments)
    command = "select --xpath" if arguments.xpath else "select"
    definition = command, arguments.selector, form, field, arguments.limit
    writer = open_writer(arguments, job, definition, is_markup=form == "html" and finds_elements)
    remaining: int | None = arguments.limit

    def write_page(page: Page, batches: Iterator[list[str]]) -> None:
        nonlocal remaining
        count = 0
        for values in batches:
            if remaining is not None:
                values = values[:remaining]
                remaining -= len(values)
            count += len(values)
            if not arguments.count:
                writer.write_values(field, values)
            if remaining == 0:
                job.is_done = True
                break
        if arguments.count and job.is_page_whole:
            writer.write_records([{"count": count}])

    return job.write(task, writer, write_page)


def _take_ending(arguments: Namespace) -> str:
    """Turn an ending that a flag can express into that flag. Return any other ending's name."""
    query = compile_values(arguments.selector)
    name: str = query.ending.name
    if name and (arguments.text or arguments.attr is not None):
        raise UsageError(f"The selector ends in ::{name}, so leave out --text and --attr.")
    if name in ("attr", "outer-html"):
        arguments.selector, arguments.attr = query.css, query.ending.attribute or None
        return ""
    if name and "--base-url" in arguments.flags and not (arguments.xinclude or arguments.validate):
        raise UsageError(f"--base-url does not apply to ::{name}. Leave it out.")
    return name


def _values(
    selector: str, limit: int | None, page: Page, source: Source, options: Keywords
) -> Iterator[list[str]]:
    found = 0
    with streamx.values(source, selector, **options) as values:
        for batch in values.batches():
            found += len(batch)
            yield batch
            if limit is not None and found >= limit:
                return


def _is_absolute(url: str) -> bool:
    return "://" in url


def _matches(
    selector: str,
    form: str,
    field: str,
    limit: int | None,
    base_url: str | None,
    page: Page,
    source: Source,
    options: Keywords,
) -> Iterator[list[str]]:
    found = 0
    with streamx.select(source, selector, **options) as matches:
        for batch in matches.batches():
            if base_url is not None:
                from streamx.cli.linking import resolved_values

                values = resolved_values(batch, None if form == "html" else field, base_url)
            elif form == "html":
                values = [match.html for match in batch]
            elif form == "text":
                values = [match.readable_text(collapse=True) for match in batch]
            else:
                values = [""] * len(batch)
            batch.clear()  # A match that is still held when the parse goes on has to be copied.
            yield values
            found += len(values)
            if limit is not None and found >= limit:
                return
