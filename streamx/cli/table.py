"""`streamx table`."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import partial
from typing import Any

from streamx.batch.inputs.page import Page
from streamx.batch.outputs.delimited import DelimitedWriter
from streamx.batch.outputs.writer import Rows, Writer, source_column
from streamx.cli.arguments import add_input_arguments, add_output_arguments, at_least
from streamx.cli.destination import open_writer
from streamx.cli.job import Job
from streamx.cli.messages import report
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source
from streamx.tables import streaming
from streamx.tables.reading import parts_of
from streamx.tables.streaming import Batch
from streamx.tables.table_options import TableOptions

USAGE = "[INPUT...] [--list] [--select SELECTOR] [--index N] [-o FILE] [options]"
EXAMPLES = """\
streamx table export.html > export.csv
streamx table https://example.com/towns --list
streamx table https://example.com/towns --index 2 --drop sup --numbers --links -o towns.json
streamx table reports/ --select table.totals -o totals.sqlite"""


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "--list", action="store_true", help="list each table's index, caption, size and first cells"
    )
    add(
        "-s",
        "--select",
        default="table",
        metavar="SELECTOR",
        help="write only the tables that match",
    )
    add("--index", type=at_least(0), metavar="N", help="write only this table, counted from 0")
    add(
        "--header-rows",
        type=at_least(0),
        metavar="N",
        help="take the first N rows as the header (default: decided by the markup)",
    )
    add(
        "--drop",
        action="append",
        metavar="SELECTOR",
        help="leave out the elements that match, such as footnote marks",
    )
    add("--links", action="store_true", help="add a column of URLs after each column with links")
    add("--numbers", action="store_true", help="convert each column whose cells are all numbers")
    add(
        "--decimal",
        choices=(".", ","),
        metavar="MARK",
        help="the decimal mark for --numbers, . or , (default: decided by the table)",
    )
    add("--include-hidden", action="store_true", help="keep rows and cells that a browser hides")
    add_output_arguments(parser, "csv")
    add_input_arguments(parser)


def run(arguments: Namespace) -> bool:
    arguments.drop = tuple(arguments.drop or ())
    options = TableOptions(**{name: getattr(arguments, name) for name in TableOptions._fields})
    options.check()  # A bad selector is refused before any input is read.
    job = Job(arguments)
    writer = open_writer(arguments, job, _definition(options, arguments.list))
    has_rows = False

    def write_page(page: Page, batches: Iterator[Any]) -> None:
        nonlocal has_rows
        ambiguous: dict[str, None] = {}
        for batch in batches:
            has_rows = True
            if arguments.list:
                writer.write_records(batch)
            else:
                _write(writer, batch)
                ambiguous |= dict.fromkeys(batch.ambiguous)
        if ambiguous:
            job.progress.make_way()
            report(
                f"{page.name}: {', '.join(map(repr, ambiguous))} stayed text, because a number "
                "such as 1,234 or 1.234 can be read two ways. Pass --decimal . or --decimal ,"
            )

    names_tables = options.index is None and not isinstance(writer, DelimitedWriter)
    task = partial(_list, options) if arguments.list else partial(_batches, options, names_tables)
    has_worked = job.write(task, writer, write_page)
    if has_worked and not has_rows:
        which = "" if options.index is None else f" and has the index {options.index}. Try --list"
        report(f"No <table> with rows matches {options.select!r}{which}.")
    return has_worked


def _definition(options: TableOptions, is_list: bool) -> tuple[object, ...]:
    """Identify the job to a store. Unused flags are left out, so a new flag changes no identity."""
    flags = options._asdict() | {"list": is_list}
    selector = flags.pop("select")
    del flags["include_hidden"]  # Existing stores identify their jobs without it.
    used = [(name, value) for name, value in flags.items() if value or type(value) is int]
    return ("table", selector, *used)


def _list(
    options: TableOptions, page: Page, source: Source, keywords: Keywords
) -> Iterator[list[dict[str, Any]]]:
    if summaries := streaming.summaries(source, options, keywords):
        yield summaries


def _batches(
    options: TableOptions, names_tables: bool, page: Page, source: Source, keywords: Keywords
) -> Iterator[Batch]:
    parts = parts_of(source, options, keywords)
    if options.links or options.numbers:
        batches = streaming.with_columns(parts, options)
    else:
        batches = streaming.as_text(parts)
    return streaming.marked_if_several(batches) if names_tables else batches


def _write(writer: Writer, batch: Batch) -> None:
    rows = Rows(batch.header, batch.rows, batch.is_text)
    if batch.is_one_of_several:
        label = {source_column(batch.header, "table"): batch.table}
        writer.write_records([label | record for record in rows.records()])
    else:
        writer.write_rows(rows)
