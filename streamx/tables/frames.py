"""`read_html`: a page's tables as pandas DataFrames."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import Any, Unpack

from streamx.core.base.extras import require
from streamx.core.base.options import Keywords, read_options
from streamx.core.dispatch.actions import on_open, watch
from streamx.core.dispatch.running import check_source
from streamx.core.source.chunks import Source
from streamx.tables.columns import Cells, Columns
from streamx.tables.numbers import MARKS
from streamx.tables.reading import TableOptions, parts_of

# Languages that write 1,234.5. The empty one stands for a page that declares none.
_DECIMAL_POINT = frozenset({"", "en", "he", "hi", "ja", "ko", "ms", "th", "zh"})
_TRUTHS = {
    **dict.fromkeys(("True", "true", "TRUE"), True),
    **dict.fromkeys(("False", "false", "FALSE"), False),
}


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
    check_source(source, read_options(options))
    pandas = require("pandas", "pandas", "read_html")
    drop = (drop,) if isinstance(drop, str) else tuple(drop)
    wanted = TableOptions(select, include_hidden, index, header_rows, drop, links, numbers, decimal)

    languages = [""]
    note_language = {"html": on_open(watch(lambda html: languages.append(html.get("lang", ""))))}
    tables: dict[int, tuple[Columns, list[Cells]]] = {}
    for part in parts_of(source, wanted, options, [note_language]):
        if part.table not in tables:
            tables[part.table] = Columns(part.header_rows, wanted), []
        columns, batches = tables[part.table]
        batches.append(columns.add(part))

    language = languages[-1].strip().lower().replace("_", "-").partition("-")[0]
    frames = []
    for number in sorted(tables):
        columns, batches = tables.pop(number)
        columns.decide("." if language in _DECIMAL_POINT else None)
        pieces = zip(*map(columns.values, batches), strict=True)
        values = [_series(list(chain.from_iterable(each)), numbers) for each in pieces]
        frame = pandas.DataFrame(dict(enumerate(values)), copy=False)
        if header := columns.header_rows():
            frame.columns = _labels(pandas, header)
        frames.append(frame)
    return frames


def _series(values: list[Any], is_typed: bool) -> Any:
    """Return a column's values in the form from which pandas infers its usual type."""
    import numpy

    first = next((value for value in values if value is not None), None)
    if not isinstance(first, str):
        is_whole = set(map(type, values)) == {int}
        return numpy.array(values, "int64" if is_whole else "float64" if values else "object")
    if is_typed and first in _TRUTHS and _TRUTHS.keys() >= set(values):
        return list(map(_TRUTHS.get, values))
    return values if all(values) else [value or numpy.nan for value in values]


def _labels(pandas: Any, header_rows: list[Sequence[str]]) -> Any:
    """Name blank and repeated headings as `pandas.read_html` does."""
    is_flat = len(header_rows) == 1
    seen: Counter[tuple[str, ...]] = Counter()
    labels = []
    for at, headings in enumerate(zip(*header_rows, strict=True)):
        label = tuple(
            heading or f"Unnamed: {at}{'' if is_flat else f'_level_{level}'}"
            for level, heading in enumerate(headings)
        )
        while seen[label]:
            seen[label] += 1
            label = (*label[:-1], f"{label[-1]}.{seen[label] - 1}")
        seen[label] += 1
        labels.append(label)
    return [label[0] for label in labels] if is_flat else pandas.MultiIndex.from_tuples(labels)
