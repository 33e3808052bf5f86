"""Opens the output writer that the command line asks for."""

import os
from argparse import Namespace
from collections.abc import Iterable

from streamx.batch.outputs import formats
from streamx.batch.outputs.lines import LinesWriter
from streamx.batch.outputs.sinks import Sink, explained
from streamx.batch.outputs.writer import Writer
from streamx.cli.applicability import check_format
from streamx.cli.job import Job, clean_up_when_terminated
from streamx.cli.messages import UsageError, report
from streamx.core.source import kinds

_PLAIN_SUFFIXES = ("", ".txt", ".out", ".log")
_SPREADSHEETS = (".xlsx", ".xls", ".ods")  # Plain lines do not escape formulas.


def open_writer(
    arguments: Namespace,
    job: Job,
    definition: object,
    rule_file: str | None = None,
    also_read: Iterable[str] = (),
    is_markup: bool = False,
) -> Writer:
    """Check the output flags and open the writer.

    `definition` describes what the job extracts. A SQLite store identifies the job by it, or by
    `rule_file` if there is one. `also_read` lists further files that must not be overwritten.
    """
    if arguments.output == "-":
        arguments.output = None
    path = arguments.output
    if path is not None and not os.path.basename(path):
        raise UsageError(f"-o takes a file's name, and {path!r} is not one.")
    format = _choose_format(arguments)
    check_format(arguments, format)
    job.sources.refuse_to_overwrite(path, also_read)
    if path is not None:
        clean_up_when_terminated()
    try:
        if format in formats.FILE_FORMATS:
            if path is None or kinds.split_compression(path)[1]:
                raise UsageError(f"{format} needs a plain file. Pass -o NAME.{format}.")
            if not arguments.table.isprintable():
                raise UsageError(f"{arguments.table!r} cannot name a table. Pass another --table.")
            if arguments.table.lower().startswith(("streamx_", "sqlite_")):
                raise UsageError(f"The name {arguments.table!r} is reserved. Pass another --table.")
            writer = _file_writer(format, path, arguments.table, definition, rule_file)
        else:
            sink = formats.open_sink(path, job.progress.make_way)
            writer = _text_writer(format, sink, arguments, is_markup)
    except OSError as error:
        raise explained(error, path) from None

    def notify(message: str) -> None:
        job.progress.make_way()
        report(message)

    writer.on_notice = notify
    return writer


def _text_writer(format: str, sink: Sink, arguments: Namespace, is_markup: bool) -> Writer:
    if format == "lines":
        return LinesWriter(sink, "\0" if arguments.null else "\n", is_markup)
    if format == "markdown":
        from streamx.batch.outputs.markdown_text import MarkdownWriter

        return MarkdownWriter(sink)
    return formats.text_writer(format, sink, arguments.keep_formulas, arguments.bom)


def _file_writer(
    format: str, path: str, table: str, definition: object, rule_file: str | None
) -> Writer:
    if format == "sqlite":
        from streamx.search.jobs import StoredJob
        from streamx.search.writer import StoreWriter

        return StoreWriter(path, table, StoredJob(definition, rule_file))
    from streamx.batch.outputs.parquet import ParquetWriter

    return ParquetWriter(path)


def _choose_format(arguments: Namespace) -> str:
    suffix = kinds.suffix_of(arguments.output or "")
    format: str | None = arguments.format or formats.BY_SUFFIX.get(suffix)
    default: str = arguments.default_format
    is_plain = suffix not in _SPREADSHEETS if default == "lines" else suffix in _PLAIN_SUFFIXES
    is_plain |= default == "markdown" and suffix in (".md", ".markdown", ".mdx")
    if format is None and not is_plain:
        raise UsageError(
            f"streamx cannot write {suffix} files. Use another suffix, or pass --format with one "
            f"of {', '.join(formats.FORMATS)}."
        )
    return format or default
