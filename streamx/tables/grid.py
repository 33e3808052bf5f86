"""Putting cells that span columns and rows in their places.

https://html.spec.whatwg.org/multipage/tables.html#algorithm-for-processing-rows
"""

from streamx.core.layout.int_stack import IntStack

_MOST_COLUMNS = 1000
_MOST_ROWS = 65534
_REST_OF_GROUP = 2_000_000_000


class Grid:
    """Lays out the rows of one row group. No cell spans beyond its group."""

    def __init__(self) -> None:
        # Up to the last column that a `rowspan` covers: the text, and the rows that remain.
        self.hanging: list[str] = []
        self._remaining = IntStack()

    def add_row(self, own: list[str], spans: IntStack) -> list[str]:
        """Return each column's text. `spans` has the `colspan` and `rowspan` of each cell."""
        texts: list[str] = []
        for cell in range(len(own)):
            while len(texts) < len(self.hanging) and self._remaining.items[len(texts)]:
                texts.append(self.hanging[len(texts)])
            rows = spans.items[2 * cell + 1]
            for _ in range(min(max(spans.items[2 * cell], 1), _MOST_COLUMNS)):
                if rows > 1 or rows == 0:
                    self._hang(len(texts), own[cell], min(rows, _MOST_ROWS) or _REST_OF_GROUP)
                texts.append(own[cell])
        for column in range(len(texts), len(self.hanging)):
            texts.append(self.hanging[column] if self._remaining.items[column] else "")
        self._end_row()
        return texts

    def _hang(self, column: int, text: str, rows: int) -> None:
        while len(self.hanging) <= column:
            self.hanging.append("")
            self._remaining.push(0)
        self.hanging[column] = text
        self._remaining.items[column] = rows

    def _end_row(self) -> None:
        for column in range(self._remaining.size):
            if self._remaining.items[column]:
                self._remaining.items[column] -= 1
        while self._remaining.size and not self._remaining.items[self._remaining.size - 1]:
            self._remaining.pop()
            self.hanging.pop()
