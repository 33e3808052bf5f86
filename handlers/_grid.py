"""Putting cells that span columns and rows in their places.

https://html.spec.whatwg.org/multipage/tables.html#algorithm-for-processing-rows
"""

import re
from collections.abc import Iterable
from math import inf

from streamx import Element

_MOST_COLUMNS = 1000
_MOST_ROWS = 65534
_SPAN = re.compile(r"[ \t\n\r\f]*\+?0*([0-9]{1,6})")  # Six digits are past both limits.


class Grid:
    """Lays out the rows of one row group. No cell spans beyond its group."""

    def __init__(self) -> None:
        # For each column that a `rowspan` still covers: the cell's text, and the rows that remain.
        self.hanging: dict[int, tuple[str, float]] = {}

    def add_row(self, cells: Iterable[tuple[Element, str]]) -> list[str]:
        """Take a row's cells, each with its text, and return the text of each column."""
        above = self.hanging
        self.hanging = {at: (text, rows - 1) for at, (text, rows) in above.items() if rows > 1}
        texts: list[str] = []
        for cell, text in cells:
            while len(texts) in above:
                texts.append(above[len(texts)][0])
            width = _span(cell, "colspan", _MOST_COLUMNS) or 1
            height = _span(cell, "rowspan", _MOST_ROWS) or inf  # 0 is the rest of the group.
            if height > 1:
                for at in range(len(texts), len(texts) + width):
                    self.hanging[at] = (text, height - 1)
            texts += [text] * width
        for at in range(len(texts), max(above, default=-1) + 1):
            texts.append(above[at][0] if at in above else "")
        return texts


def _span(cell: Element, name: str, most: int) -> int:
    value = cell.get(name)
    digits = value and _SPAN.match(value)
    return min(int(digits[1]), most) if digits else 1
