"""Choosing a format, and making its writer. Each format's library is imported on first use."""

from collections.abc import Callable

from streamx.batch.outputs.lines import JsonLinesWriter
from streamx.batch.outputs.sinks import FileOutput, Sink, StandardOutput
from streamx.batch.outputs.writer import Writer

FORMATS = ("jsonl", "json", "csv", "tsv", "yaml", "xml", "sqlite", "parquet")
FILE_FORMATS = ("sqlite", "parquet")
BY_SUFFIX = {f".{name}": name for name in FORMATS} | {
    ".ndjson": "jsonl",
    ".yml": "yaml",
    ".sqlite3": "sqlite",
    ".db": "sqlite",
}


def open_sink(path: str | None, before_showing: Callable[[], object]) -> Sink:
    return StandardOutput(before_showing) if path is None else FileOutput(path)


def text_writer(format: str, sink: Sink, keeps_formulas: bool, has_mark: bool) -> Writer:
    if format == "jsonl":
        return JsonLinesWriter(sink)
    if format in ("csv", "tsv"):
        from streamx.batch.outputs.delimited import DelimitedWriter

        return DelimitedWriter(sink, "," if format == "csv" else "\t", keeps_formulas, has_mark)
    from streamx.batch.outputs import structured

    writers = {
        "json": structured.JsonWriter,
        "yaml": structured.YamlWriter,
        "xml": structured.XmlWriter,
    }
    return writers[format](sink)
