"""Building a pandas DataFrame from a table's columns."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from itertools import chain
from math import nan
from typing import Any

from streamx.tables.numbers import as_numbers
from streamx.tables.whole_tables import WholeTable

_TRUTHS = {
    **dict.fromkeys(("True", "true", "TRUE"), True),
    **dict.fromkeys(("False", "false", "FALSE"), False),
}


class FrameBuilder:
    """Builds frames without pandas' inference, which would take most of a small table's time."""

    def __init__(self, pandas: Any) -> None:
        self._pandas = pandas
        self._numpy = import_module("numpy")
        self._string_type = pandas.Series([""]).dtype
        # The `str` type came in pandas 3, with `create_dataframe_from_blocks`.
        self._takes_blocks = self._string_type.name == "str" and hasattr(pandas.api, "internals")
        uses_arrow = self._takes_blocks and self._string_type.storage == "pyarrow"
        self._arrow = import_module("pyarrow") if uses_arrow else None

    def frame_of(self, table: WholeTable, is_typed: bool, usual_mark: str | None) -> Any:
        columns = table.columns
        columns.decide(usual_mark)
        batches = [columns.values(cells, self._as_array) for cells in table.batches if cells.texts]
        labels = _labels(columns.header_rows())
        if not batches:
            return self._pandas.DataFrame({label: [] for label in labels}, dtype=object)
        values = [self._joined(pieces, is_typed) for pieces in zip(*batches, strict=True)]
        if self._takes_blocks:
            return self._from_blocks(labels, values)
        return self._pandas.DataFrame(dict(zip(labels or range(len(values)), values, strict=True)))

    def _as_array(self, cells: Sequence[str], mark: str) -> Any:
        return self._numpy.array(as_numbers(cells, mark, nan))

    def _joined(self, pieces: tuple[Any, ...], is_typed: bool) -> Any:
        """Return an array of numbers or truths, or else a list of texts in which a blank is NaN."""
        if not isinstance(pieces[0], list):
            return pieces[0] if len(pieces) == 1 else self._numpy.concatenate(pieces)
        values = pieces[0] if len(pieces) == 1 else list(chain.from_iterable(pieces))
        if is_typed and values[0] in _TRUTHS and _TRUTHS.keys() >= set(values):
            return self._numpy.array([_TRUTHS[value] for value in values])
        return values if all(values) else [value or nan for value in values]

    def _from_blocks(self, labels: tuple[Any, ...], values: list[Any]) -> Any:
        pandas, array = self._pandas, self._numpy.array
        count = len(values[0])
        places: dict[Any, list[int]] = {}
        for at, column in enumerate(values):
            places.setdefault(str if isinstance(column, list) else column.dtype, []).append(at)
        text_places = places.pop(str, [])
        blocks = [(array([values[at] for at in each]), array(each)) for each in places.values()]
        # Slices of one array cost far less than an array for each column and one for the labels.
        is_flat = len(labels) > 0 and isinstance(labels[0], str)
        texts = list(labels) if is_flat else []
        start = len(texts)
        for at in text_places:
            texts += values[at]
        strings = self._as_strings(texts)
        for at in text_places:
            blocks.append((strings[start : start + count], array([at])))
            start += count
        if is_flat:
            columns = pandas.Index(strings[: len(labels)], copy=False)
        else:
            columns = self._levels(labels) if labels else self._numbered(len(values))
        rows = self._numbered(count)
        return pandas.api.internals.create_dataframe_from_blocks(blocks, rows, columns)

    def _numbered(self, count: int) -> Any:
        return self._pandas.RangeIndex.from_range(range(count))

    def _levels(self, labels: tuple[Any, ...]) -> Any:
        levels, codes = [], []
        for headings in zip(*labels, strict=True):
            numbers = {heading: at for at, heading in enumerate(sorted(set(headings)))}
            levels.append(self._pandas.Index(self._as_strings(list(numbers)), copy=False))
            codes.append([numbers[heading] for heading in headings])
        return self._pandas.MultiIndex(levels, codes, verify_integrity=False)

    def _as_strings(self, texts: list[Any]) -> Any:
        arrow = self._arrow
        if arrow is None:
            return self._pandas.array(texts, self._string_type)
        strings = arrow.array(texts, arrow.large_string(), from_pandas=True)  # Twice as fast.
        return self._pandas.arrays.ArrowStringArray(strings, dtype=self._string_type)


def _labels(header_rows: list[Sequence[str]]) -> tuple[Any, ...]:
    """Name blank and repeated headings as `pandas.read_html` does. Tuples make a `MultiIndex`."""
    is_flat = len(header_rows) == 1
    if is_flat and all(header_rows[0]) and len(set(header_rows[0])) == len(header_rows[0]):
        return tuple(header_rows[0])
    return _distinct_labels(header_rows)


def _distinct_labels(header_rows: list[Sequence[str]]) -> tuple[Any, ...]:
    is_flat = len(header_rows) == 1
    seen: dict[tuple[str, ...], int] = {}
    labels = []
    for at, headings in enumerate(zip(*header_rows, strict=True)):
        names = [
            heading or f"Unnamed: {at}{'' if is_flat else f'_level_{level}'}"
            for level, heading in enumerate(headings)
        ]
        while (label := tuple(names)) in seen:
            names.append(f"{names.pop()}.{seen[label]}")
            seen[label] += 1
        seen[label] = 1
        labels.append(label[0] if is_flat else label)
    return tuple(labels)
