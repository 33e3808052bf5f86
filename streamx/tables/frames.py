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
from streamx.tables.numbers import MARKS, as_array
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
    for part in parts_of(source, wanted, options, [note_language], in_runs=True):
        if part.table not in tables:
            tables[part.table] = Columns(part.header_rows, wanted), []
        columns, batches = tables[part.table]
        batches.append(columns.add(part))

    language = languages[-1].strip().lower().replace("_", "-").partition("-")[0]
    frames = []
    for number in sorted(tables):
        columns, batches = tables.pop(number)
        columns.decide("." if language in _DECIMAL_POINT else None)
        pieces = zip(*[columns.values(cells, as_array) for cells in batches], strict=True)
        values = [_column(each, numbers) for each in pieces]
        header = columns.header_rows()
        labels = _labels(header) if header else range(len(values))
        frames.append(pandas.DataFrame(dict(zip(labels, values, strict=True)), copy=False))
    return frames


def _column(pieces: Sequence[Any], is_typed: bool) -> Any:
    """Join a column's values, in the form from which pandas infers its usual type."""
    import numpy

    pieces = [piece for piece in pieces if len(piece)]
    if not pieces:
        return numpy.array([], "object")
    if isinstance(pieces[0], numpy.ndarray):
        return numpy.concatenate(pieces)
    values = list(chain.from_iterable(pieces))
    if is_typed and values[0] in _TRUTHS and _TRUTHS.keys() >= set(values):
        return list(map(_TRUTHS.get, values))
    return values if all(values) else [value or numpy.nan for value in values]


def _labels(header_rows: list[Sequence[str]]) -> list[Any]:
    """Name blank and repeated headings as `pandas.read_html` does. Tuples make a `MultiIndex`."""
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
    return [label[0] for label in labels] if is_flat else labels
