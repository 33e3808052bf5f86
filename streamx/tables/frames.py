"""`read_html`: a page's tables as pandas DataFrames."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import Any, Unpack

from streamx.core.base.extras import require
from streamx.core.base.options import Keywords
from streamx.core.source.chunks import Source
from streamx.tables.data_frames import FrameBuilder
from streamx.tables.numbers import MARKS
from streamx.tables.table_options import TableOptions
from streamx.tables.whole_tables import WholeTables

# Languages that write 1,234.5. The empty one stands for a page that declares none.
_DECIMAL_POINT = frozenset({"", "en", "he", "hi", "ja", "ko", "ms", "th", "zh"})
# What takes the place of each argument of `pandas.read_html`.
_FOR_PANDAS = {
    "match": "select=':contains(text)'",
    "attrs": "a CSS selector, as in select='#id'",
    "header": "header_rows=, the number of rows that name the columns",
    "index_col": "frame.set_index() on the result",
    "skiprows": "drop= with a selector of those rows",
    "thousands": "decimal='.' or decimal=',', if the cells do not show it",
    "converters": "numbers=False to keep every cell as text",
    "extract_links": "links=True",
    "displayed_only": "include_hidden=True",
    "flavor": "parser=",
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
    for name in options:
        if name in _FOR_PANDAS:
            raise TypeError(f"{name}= is an argument of pandas. Here, use {_FOR_PANDAS[name]}.")
    for name, count in (("index", index), ("header_rows", header_rows)):
        if count is not None and (type(count) is not int or count < 0):
            raise ValueError(f"{name} must be a whole number, 0 or more, not {count!r}.")
    if decimal is not None and not (numbers and decimal in MARKS):
        raise ValueError(f"decimal must be '.' or ',', and needs numbers=True. It is {decimal!r}.")
    builder = _builder()
    drop = (drop,) if isinstance(drop, str) else tuple(drop)
    wanted = TableOptions(select, include_hidden, index, header_rows, drop, links, numbers, decimal)
    page = WholeTables(source, wanted, options)
    language = page.language.strip().lower().replace("_", "-").partition("-")[0]
    usual_mark = "." if language in _DECIMAL_POINT else None
    tables = page.tables
    tables.reverse()  # Each table's texts are freed as soon as it has its frame.
    return [builder.frame_of(tables.pop(), numbers, usual_mark) for _ in range(len(tables))]


@cache
def _builder() -> FrameBuilder:
    return FrameBuilder(require("pandas", "pandas", "read_html"))
