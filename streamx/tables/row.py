"""A row of a table."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass(slots=True)
class Row:
    """A row that `tables` found, with the text of its `cells` and the number of its `table`.

    >>> _ = streamx.scan("<table><tr><td colspan=2>Tea<td>4", streamx.handlers.tables(print))
    Row(cells=['Tea', 'Tea', '4'], table=0, is_header=False)
    """

    cells: list[str]  # A cell that spans several columns or rows is repeated in each.
    table: int  # Counts the page's selected tables from 0, in the order of their start tags.
    is_header: bool = False  # Whether the row names the columns, at the top or further down.
    caption: str = field(default="", repr=False, compare=False)  # That of its table.
    # With `links=True`, the URL of each cell's link, or "". It is empty if no cell has a link.
    links: Sequence[str] = field(default=(), repr=False, compare=False)
    # The columns in which a tag may be what separates digits, as in `19<sup>999</sup>`.
    split_numbers: Sequence[int] = field(default=(), repr=False, compare=False)
