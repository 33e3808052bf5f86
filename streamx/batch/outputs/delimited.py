"""CSV and TSV, as RFC 4180 has them, and safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import chain, groupby, repeat
from typing import TYPE_CHECKING, Any

from streamx.batch.outputs.sinks import Sink
from streamx.batch.outputs.writer import Record, Rows, Writer, source_column

if TYPE_CHECKING:
    from streamx.batch.outputs.record_shape import Shape

# https://owasp.org/www-community/attacks/CSV_Injection, with the full-width forms.
_SIGNS = "=+-@\uff1d\uff0b\uff0d\uff20"
_HARMLESS = r"\s*+(?:[-+][$€£¥]?[.,]?\d[\d.,]*(?:[eE][-+]?\d+)?\s?[%$€£¥]?|-+|\+)?\s*+"
# This expects a NUL before each cell, so that one search covers a whole batch.
_FORMULA = re.compile(rf"\0(?=[\t\r\n]|\s*+[{re.escape(_SIGNS)}])(?!{_HARMLESS}(?:\0|\Z))")
_ATTRIBUTE = re.compile(r"@[\w:.-]+")
_AS_THEY_ARE = {str, int, float, type(None)}


class DelimitedWriter(Writer):
    """When the columns change, a blank line and the new header come first."""

    has_columns = True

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

    def declare_shape(self, shape: "Shape") -> None:
        self._header = list(shape.members)
        # `@name` is left as it is. Without brackets or operators it cannot run anything.
        names = [n if _ATTRIBUTE.fullmatch(n) else self._guarded(n) for n in self._header]
        if names:
            self._sink.write(self._quoted([names]).encode())

    def _write(self, records: list[Record]) -> None:
        if self._header and set().union(*records).issubset(self._header):
            self._write_columns(self._header, records)
            return
        for names, group in groupby(records, list):
            fits = self._header and set(names).issubset(self._header)
            self._write_columns(self._header if self._header and fits else names, list(group))

    def _write_columns(self, names: list[str], records: list[Record]) -> None:
        """Work column by column, so that Python code runs only for a column of unusual values."""
        columns = [list(map(dict.get, records, repeat(name))) for name in names]
        kinds = [set(map(type, column)) for column in columns]
        for at, column in enumerate(columns):
            if not _AS_THEY_ARE.issuperset(kinds[at]):
                columns[at] = _as_texts(column)
                kinds[at] = set(map(type, columns[at]))
        is_text = all(each <= {str, type(None)} for each in kinds)
        for at, column in enumerate(columns if is_text else ()):
            if type(None) in kinds[at]:
                columns[at] = list(map({None: ""}.get, column, column))
        rows: list[Sequence[Any]] = [*zip(*columns, strict=True)] or [()] * len(records)
        self._write_table(names, rows, is_text)

    def _write_table(self, header: list[str], rows: list[Sequence[Any]], is_text: bool) -> None:
        lead = ""
        if header != self._header:
            lead = "" if self._header is None else "\r\n"
            rows = [header, *rows] if header else rows
            self._header = header
        try:
            data = (lead + self._lines(rows, is_text)).encode()
        except ValueError:  # A lone surrogate, or an integer of more digits than `str` takes.
            texts = self._escape_surrogates(list(map(_as_texts, rows)))
            data = (lead + self._lines(texts, False)).encode()
        self._sink.write(data)

    def _lines(self, rows: list[Sequence[Any]], is_text: bool) -> str:
        if is_text:
            parts = list(map("\0".join, rows))
        else:
            parts = list(filter(str.__instancecheck__, chain.from_iterable(rows)))
        texts = "\0" + "\0".join(parts)
        has_nul = texts.count("\0") > max(sum(map(len, rows)) if is_text else len(parts), 1)
        if not self._keeps_formulas and (has_nul or _has_formula(texts)):
            rows = [[_neutralised(cell) for cell in row] for row in rows]
        elif is_text and not has_nul and self._can_join(parts, texts):  # Far faster than `csv`.
            return "\r\n".join([*parts, ""]).replace("\0", self._delimiter)
        return self._quoted(rows)

    def _can_join(self, parts: list[str], texts: str) -> bool:
        """Whether no cell needs quotes, as a lone empty one does."""
        return all(parts) and not any(mark in texts for mark in self._needs_quotes)

    def _guarded(self, cell: str) -> object:
        return cell if self._keeps_formulas else _neutralised(cell)

    def _quoted(self, rows: list[Sequence[Any]]) -> str:
        text = io.StringIO()
        csv.writer(text, delimiter=self._delimiter).writerows(rows)
        return text.getvalue()


def _as_texts(cells: Sequence[Any]) -> list[Any]:
    """Convert the cells to text. Floats stay floats, so that `-inf` is not taken for a formula."""
    from streamx.batch.outputs.values import as_text

    return [cell if type(cell) is float else as_text(cell) for cell in cells]


def _has_formula(texts: str) -> bool:
    """Search for the single characters first, which is far faster than the pattern."""
    return any(mark in texts for mark in _SIGNS + "\t\r\n") and bool(_FORMULA.search(texts))


def _neutralised(cell: object) -> object:
    """A spreadsheet may skip a NUL, so the cell is judged without any."""
    if isinstance(cell, str) and _FORMULA.match("\0" + cell.replace("\0", "")):
        return "'" + cell
    return cell
