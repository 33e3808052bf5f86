"""CSV and TSV, as RFC 4180 has them, and safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import chain, groupby
from typing import Any

from streamx.batch.outputs.sinks import Sink
from streamx.batch.outputs.writer import Record, Rows, Writer, source_column

# https://owasp.org/www-community/attacks/CSV_Injection, with the full-width forms.
_SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20"
_HARMLESS = r"\s*+(?:[-+][$€£¥]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?\s?[%$€£¥]?|-+|\+)?\s*+"
# This expects a NUL before each cell, so that one search covers a whole batch.
_FORMULA = re.compile(rf"\0(?=[\t\r\n]|\s*+[{re.escape(_SIGNS)}])(?!{_HARMLESS}(?:\0|\Z))")
_AS_THEY_ARE = {str, int, float, type(None)}


class DelimitedWriter(Writer):
    """When the columns change, a blank line and the new header come first."""

    def __init__(self, sink: Sink, delimiter: str, keeps_formulas: bool, has_mark: bool) -> None:
        super().__init__(sink)
        self._delimiter = delimiter
        self._needs_quotes = delimiter + '"\r\n'
        self._keeps_formulas = keeps_formulas
        self._header: list[str] | None = None
        if has_mark:
            sink.write("\ufeff".encode())

    def write_rows(self, rows: Rows) -> None:
        header, body = list(rows.header), rows.rows
        if self._source is not None:
            header = [source_column(header), *header] if header else []
            body = [(self._source, *row) for row in body]
        self._write_table(header, body, rows.is_text)

    def _write(self, records: list[Record]) -> None:
        for names, group in groupby(records, list):
            rows: list[Sequence[Any]]
            if self._header and names != self._header and set(names) <= set(self._header):
                names = self._header
                rows = [tuple(map(record.get, names)) for record in group]
            else:
                rows = [tuple(record.values()) for record in group]
            if not _AS_THEY_ARE.issuperset(map(type, chain.from_iterable(rows))):
                rows = _as_texts(rows)
            self._write_table(names, rows, False)

    def _write_table(self, header: list[str], rows: list[Sequence[Any]], is_text: bool) -> None:
        lead = ""
        if header != self._header:
            lead = "" if self._header is None else "\r\n"
            rows = [header, *rows] if header else rows
            self._header = header
        try:
            data = (lead + self._lines(rows, is_text)).encode()
        except ValueError:  # A lone surrogate, or an integer of more digits than `str` takes.
            data = (lead + self._lines(self._escape_surrogates(_as_texts(rows)), False)).encode()
        self._sink.write(data)

    def _lines(self, rows: list[Sequence[Any]], is_text: bool) -> str:
        if is_text:
            parts = list(map("\0".join, rows))
        else:
            parts = list(filter(str.__instancecheck__, chain.from_iterable(rows)))
        texts = "\0" + "\0".join(parts)
        if not self._keeps_formulas and _has_formula(texts):
            rows = [[_neutralised(cell) for cell in row] for row in rows]
        elif is_text and all(parts) and not any(mark in texts for mark in self._needs_quotes):
            # Several times as fast as `csv`. A lone empty cell would need quotes too.
            return "\r\n".join([*parts, ""]).replace("\0", self._delimiter)
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter).writerows(rows)
        return text.getvalue()


def _as_texts(rows: list[Sequence[Any]]) -> list[Sequence[Any]]:
    """Convert the cells to text. Floats stay floats, so that `-inf` is not taken for a formula."""
    from streamx.batch.outputs.values import as_text

    return [[cell if type(cell) is float else as_text(cell) for cell in row] for row in rows]


def _has_formula(texts: str) -> bool:
    """Search for the single characters first, which is far faster than the pattern."""
    return any(mark in texts for mark in _SIGNS + "\t\r\n") and bool(_FORMULA.search(texts))


def _neutralised(cell: object) -> object:
    return "'" + cell if isinstance(cell, str) and _FORMULA.match("\0" + cell) else cell
