"""`read_html`: a page's tables as pandas DataFrames."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import cache
from importlib import import_module
from itertools import chain
from math import nan
from typing import Any, Unpack

from streamx.core.base.extras import require
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source
from streamx.tables.numbers import MARKS, as_numbers
from streamx.tables.reading import TableOptions
from streamx.tables.whole import WholeTable, WholeTables

# Languages that write 1,234.5. The empty one stands for a page that declares none.
_DECIMAL_POINT = frozenset({"", "en", "he", "hi", "ja", "ko", "ms", "th", "zh"})
_TRUTHS = {
    **dict.fromkeys(("True", "true", "TRUE"), True),
    **dict.fromkeys(("False", "false", "FALSE"), False),
}
_module: Any = cache(import_module)  # For those that come with pandas.


def read_html(
    source: Source,
    *,
    select: str = "table",
    index: int | None = None,
    header_rows: int | None = None,
    drop: str | Iterable[str] = (),
    links: bool = False,
    numbers: bool = True,
    decimal: str | None = None,
    include_hidden: bool = False,
    **options: Unpack[Keywords],
) -> list[Any]:
    """Return a pandas `DataFrame` for each table that has rows, in the order of their start tags.

    It needs `pip install 'streamx[pandas]'`. `source` and the options are those of `parse`.

    select: a CSS selector for the tables.
    index: read only this one of the selected tables, counted from 0.
    header_rows: how many rows at the top name the columns. By default the markup decides.
    drop: one or more selectors of elements to leave out, such as footnote marks.
    links: add a column of URLs after each column that has links.
    numbers: convert each column whose cells are all numbers. With False, every cell is text.
    decimal: the decimal mark, "." or ",". By default the table's own numbers decide.
    include_hidden: keep the rows and cells that a browser hides.

    >>> (frame,) = streamx.read_html("<table><tr><th>Tea<th>Sold<tr><td>Assam<td>1,250,000")
    >>> frame.to_dict("records")
    [{'Tea': 'Assam', 'Sold': 1250000}]
    """
    for name, count in (("index", index), ("header_rows", header_rows)):
        if count is not None and (type(count) is not int or count < 0):
            raise ValueError(f"{name} must be a whole number, 0 or more, not {count!r}.")
    if decimal is not None and not (numbers and decimal in MARKS):
        raise ValueError(f"decimal must be '.' or ',', and needs numbers=True. It is {decimal!r}.")
    pandas = require("pandas", "pandas", "read_html")
    drop = (drop,) if isinstance(drop, str) else tuple(drop)
    wanted = TableOptions(select, include_hidden, index, header_rows, drop, links, numbers, decimal)
    page = WholeTables(source, wanted, options)
    language = page.language.strip().lower().replace("_", "-").partition("-")[0]
    usual_mark = "." if language in _DECIMAL_POINT else None
    page.tables.reverse()  # Each table's texts are freed as soon as it has its frame.
    return [_frame(pandas, page.tables.pop(), numbers, usual_mark) for _ in range(len(page.tables))]


def _frame(pandas: Any, table: WholeTable, is_typed: bool, usual_mark: str | None) -> Any:
    columns = table.columns
    columns.decide(usual_mark)
    batches = [columns.values(cells, _as_array) for cells in table.batches if cells.texts]
    values = [_joined(pieces, is_typed) for pieces in zip(*batches, strict=True)]
    labels = _labels(columns.header_rows())
    if not values:
        return pandas.DataFrame({label: [] for label in labels}, dtype=object)
    if _string_type(pandas) is None:
        return pandas.DataFrame(dict(zip(labels or range(len(values)), values, strict=True)))
    return _from_blocks(pandas, labels, values)


def _as_array(cells: Sequence[str], mark: str) -> Any:
    return _module("numpy").array(as_numbers(cells, mark, nan))


def _joined(pieces: Sequence[Any], is_typed: bool) -> Any:
    """Return an array of numbers or truths, or else a list of texts in which a blank is NaN."""
    if not isinstance(pieces[0], list):
        return pieces[0] if len(pieces) == 1 else _module("numpy").concatenate(pieces)
    values = pieces[0] if len(pieces) == 1 else list(chain.from_iterable(pieces))
    if is_typed and values[0] in _TRUTHS and _TRUTHS.keys() >= set(values):
        return _module("numpy").array(list(map(_TRUTHS.get, values)))
    return values if all(values) else [value or nan for value in values]


def _from_blocks(pandas: Any, labels: tuple[Any, ...], values: list[Any]) -> Any:
    """Build the frame with no inference. On a small table, that would take most of the time."""
    array = _module("numpy").array
    count = len(values[0])
    places: dict[Any, list[int]] = {}
    for at, column in enumerate(values):
        places.setdefault(str if isinstance(column, list) else column.dtype, []).append(at)
    text_places = places.pop(str, [])
    blocks = [(array([values[at] for at in each]), array(each)) for each in places.values()]
    if text_places:  # Slices of one array cost far less than an array each.
        texts: list[Any] = []
        for at in text_places:
            texts += values[at]
        strings = _as_strings(pandas, texts)
        for start, at in zip(range(0, len(texts), count), text_places, strict=True):
            blocks.append((strings[start : start + count], array([at])))
    numbered = pandas.RangeIndex.from_range
    columns = _index(pandas, labels) if labels else numbered(range(len(values)))
    rows = numbered(range(count))
    return pandas.api.internals.create_dataframe_from_blocks(blocks, rows, columns)


def _index(pandas: Any, labels: tuple[Any, ...]) -> Any:
    if isinstance(labels[0], str):
        return pandas.Index(_as_strings(pandas, list(labels)), copy=False)
    levels, codes = [], []
    for headings in zip(*labels, strict=True):
        numbers = {heading: at for at, heading in enumerate(sorted(set(headings)))}
        levels.append(_index(pandas, tuple(numbers)))
        codes.append([numbers[heading] for heading in headings])
    return pandas.MultiIndex(levels, codes, verify_integrity=False)


def _as_strings(pandas: Any, texts: list[Any]) -> Any:
    kind = _string_type(pandas)
    if kind.storage != "pyarrow":
        return pandas.array(texts, kind)
    arrow = _module("pyarrow")  # This way takes half the time.
    strings = arrow.array(texts, arrow.large_string(), from_pandas=True)
    return pandas.arrays.ArrowStringArray(strings, dtype=kind)


@cache
def _string_type(pandas: Any) -> Any:
    """Return the `str` type, which came in pandas 3 with the call that `_from_blocks` makes."""
    kind = pandas.Series([""]).dtype
    return kind if kind.name == "str" and hasattr(pandas.api, "internals") else None


def _labels(header_rows: list[Sequence[str]]) -> tuple[Any, ...]:
    """Name blank and repeated headings as `pandas.read_html` does. Tuples make a `MultiIndex`."""
    is_flat = len(header_rows) == 1
    if is_flat and all(header_rows[0]) and len(set(header_rows[0])) == len(header_rows[0]):
        return tuple(header_rows[0])
    seen: dict[tuple[str, ...], int] = {}
    labels = []
    for at, headings in enumerate(zip(*header_rows, strict=True)):
        label = tuple(
            heading or f"Unnamed: {at}{'' if is_flat else f'_level_{level}'}"
            for level, heading in enumerate(headings)
        )
        while label in seen:
            seen[label] += 1
            label = (*label[:-1], f"{label[-1]}.{seen[label] - 1}")
        seen[label] = 1
        labels.append(label)
    return tuple(label[0] if is_flat else label for label in labels)
