"""Reading tables, a row at a time."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from math import inf

from streamx import Element, HandlerSet, NotKeptError, on_open, watch

from ._branch import Branch
from ._visible import CELLS, COMPLICATIONS, NEVER_SHOWN, collapse, is_hidden, line_of

# https://html.spec.whatwg.org/multipage/tables.html#algorithm-for-processing-rows
_MOST_COLUMNS = 1000
_MOST_ROWS = 65534
_SPAN = re.compile(r"[ \t\n\r\f]*\+?0*([0-9]{1,6})")  # Six digits are past both limits.

# Most rows have none of these. The parser finds them at far less cost than a look at each cell.
_NOT_PLAIN = f"{COMPLICATIONS}, [colspan], [rowspan], input"
_NOT_CELL_TEXT = NEVER_SHOWN | {"table"}


@dataclass(slots=True)
class Row:
    cells: list[str]  # A cell that spans several columns or rows is repeated in each.
    table: int  # Counts the page's selected tables from 0, in the order of their start tags.
    is_header: bool = False


def tables(
    emit: Callable[[Row], object], selector: str = "table", *, include_hidden: bool = False
) -> HandlerSet:
    """Call `emit` as each row ends, for the tables that match `selector`.

    A nested table has rows of its own, and its text is no part of the cell around it.
    """
    Element("table").matches(selector)  # So that an error points into the caller's own text.
    reader = _Reader(emit, include_hidden)
    table = f"table:is({selector})"
    rows = "tr" if selector == "table" else f"{table} > tr, {table} > * > tr"
    return HandlerSet(
        {
            ".startDocument": reader.reset,
            _NOT_PLAIN: on_open(watch(reader.note_complication)),
            table: on_open(watch(reader.go_to)),
            rows: watch(reader.read_row),
            ".endDocument": reader.reset,
        }
    )


@dataclass(slots=True)
class _Table:
    number: int
    is_at_top: bool = True  # Only rows of `th` so far.


@dataclass(slots=True)
class _Place:
    """An element that rows may be in: a table, a row group, or one around these."""

    is_shown: bool = True
    is_head: bool = False
    table: _Table | None = None
    # By column, the cells that reach down from earlier rows, and for how many more.
    hanging: dict[int, tuple[str, float]] = field(default_factory=dict)


class _Reader:
    def __init__(self, emit: Callable[[Row], object], include_hidden: bool) -> None:
        self._emit = emit
        self._include_hidden = include_hidden
        self.reset()

    def reset(self) -> None:
        self._numbers = count()
        self._branch = Branch(_Place(), self._enter)
        self._group: object = None
        self._place = _Place()
        self._follows_parser = False
        self._plain_table: _Table | None = None  # Set while the next row can go the short way.

    def _is_shown(self, element: Element) -> bool:
        return self._include_hidden or not is_hidden(element)

    def _enter(self, element: Element, outer: _Place) -> _Place:
        name = element.name
        if name in ("thead", "tbody", "tfoot"):
            return _Place(outer.is_shown and self._is_shown(element), name == "thead", outer.table)
        # A hidden `div` is most often a tab or a fold, whose tables are wanted.
        is_shown = self._is_shown(element) if name in ("table", "tr", *CELLS) else True
        return _Place(outer.is_shown and is_shown and name != "template")

    def note_complication(self, element: Element) -> None:
        self._plain_table = None

    def go_to(self, group: Element) -> None:
        self._group = group
        self._plain_table = None
        # With `parent_first`, rows may come long after their complications were noted.
        self._follows_parser = not _is_complete(group)
        place = self._place = self._branch.visit(group)
        if place.is_shown and place.table is None:
            place.table = _Table(next(self._numbers))

    def read_row(self, row: Element) -> None:
        """The short way, for a plain row that follows another of its group."""
        table = self._plain_table
        if table is None or row.parent is not self._group:
            self._read_any_row(row)
            return
        cells = []
        for cell in row.children:
            if type(cell) is Element:
                cells.append(cell.text.strip())
        together = "".join(cells)
        if "  " in together or not together.isprintable():
            cells = list(map(collapse, cells))
        if cells:
            self._emit(Row(cells, table.number, False))

    def _read_any_row(self, row: Element) -> None:
        if row.parent is not self._group:
            self.go_to(row.parent)
        place = self._place
        table = place.table
        if table is None or not place.is_shown or not self._is_shown(row):
            return
        cells = [
            cell
            for cell in row.children
            if isinstance(cell, Element) and cell.name in CELLS and self._is_shown(cell)
        ]
        if texts := self._lay_out(cells, place):
            table.is_at_top &= not place.is_head and all(cell.name == "th" for cell in cells)
            self._emit(Row(texts, table.number, place.is_head or table.is_at_top))
        is_simple = not (place.hanging or place.is_head or table.is_at_top)
        self._plain_table = table if is_simple and self._follows_parser else None

    def _lay_out(self, cells: list[Element], place: _Place) -> list[str]:
        above = place.hanging
        place.hanging = {at: (text, rows - 1) for at, (text, rows) in above.items() if rows > 1}
        texts: list[str] = []
        for cell in cells:
            while len(texts) in above:
                texts.append(above[len(texts)][0])
            text = line_of(cell, _NOT_CELL_TEXT, self._include_hidden)
            width = _span(cell, "colspan", _MOST_COLUMNS) or 1
            height = _span(cell, "rowspan", _MOST_ROWS) or inf  # 0 is the rest of the group.
            if height > 1:
                for at in range(len(texts), len(texts) + width):
                    place.hanging[at] = (text, height - 1)
            texts += [text] * width
        for at in range(len(texts), max(above, default=-1) + 1):
            texts.append(above[at][0] if at in above else "")
        return texts


def _is_complete(element: Element) -> bool:
    try:
        element.select_one("tr")
    except NotKeptError:
        return False
    return True


def _span(cell: Element, name: str, most: int) -> int:
    value = cell.get(name)
    digits = value and _SPAN.match(value)
    return min(int(digits[1]), most) if digits else 1
