"""A page as readable plain text."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from streamx import Element, HandlerSet, Node, Text, on_close, on_open, watch

from ._lines import Lines
from ._words import MAYBE_HIDDEN
from .visible import BLOCKS, CELLS, LISTS, NEVER_SHOWN, PARAGRAPHS, PREFORMATTED, is_hidden

_SPACE = " \t\n\r\f"
_LOOSE_SPACE = re.compile(r"[ \t\n\r\f]{2,}|[\t\n\r\f]")
_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,9})")
_BOXES = LISTS | PREFORMATTED | {"li"}
_LAID_OUT = ", ".join([*sorted(BLOCKS | CELLS | NEVER_SHOWN), MAYBE_HIDDEN])
_WIDEST_INDENT = 40  # Or the output would grow with the square of a list's depth.


def text(write: Callable[[str], object]) -> HandlerSet:
    """Pass the page's text to `write`, piece by piece: `text(sys.stdout.write)`.

    Blocks are lines, list items get markers, cells are parted by tabs, and `pre` is kept as it is.

    >>> pieces = []
    >>> _ = streamx.scan("<h1>Menu</h1><p>Tea", streamx.handlers.text(pieces.append))
    >>> "".join(pieces).split()
    ['Menu', 'Tea']
    """
    layout = _Layout(write)
    handlers = {
        ".startDocument": layout.start,
        _LAID_OUT: on_open(watch(layout.open)),
        "br": on_open(watch(layout.break_line)),
        ".text": on_open(watch(layout.add_text)),
        ".endDocument": layout.end,
    }
    return HandlerSet([handlers, {_LAID_OUT: on_close(layout.close)}])


@dataclass(slots=True)
class _Numbering:
    next: int


@dataclass(slots=True)
class _Box:
    """An open element that changes how its content is laid out. Most elements need none."""

    element: Element | None = None
    is_shown: bool = True
    keeps_space: bool = False
    indent: str = ""
    numbering: _Numbering | None = None  # Of the nearest list, if that is ordered.


class _Layout:
    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self.start()

    def start(self) -> None:
        self._lines = Lines(self._write)
        self._box = _Box()
        self._outer: list[_Box] = []
        self._is_box_new = False
        self._cell_start = -1  # The count of pieces at which the open cell began.
        self._last_cell_start = -1  # The same, but it outlasts the rows of a nested table.

    def end(self) -> None:
        self._lines.close()

    def open(self, element: Element) -> None:
        outer = self._box_at(element) if self._is_box_new else self._box
        if not outer.is_shown:
            return
        name = element.name
        if name in NEVER_SHOWN or is_hidden(element):
            self._push(_Box(element, is_shown=False))
            return
        if name in _BOXES:
            keeps_space = outer.keeps_space or name in PREFORMATTED
            box = _Box(element, True, keeps_space, outer.indent, outer.numbering)
            if name in LISTS:
                box.numbering = _Numbering(_number(element, "start", 1)) if name == "ol" else None
            elif name == "li":
                self._start_item(element, box)
            self._push(box)
        elif name == "tr":
            self._part_rows()
        elif name in CELLS:
            self._cell_start = self._last_cell_start = self._lines.pieces
        self._part_blocks(name, outer)

    def close(self, element: Element) -> None:
        is_own = self._box.element is element
        box = self._box_at(element) if self._is_box_new and not is_own else self._box
        if box.element is element:
            self._pop()
        if not box.is_shown:
            return
        name = element.name
        if name == "tr":
            self._part_rows()
        elif name in CELLS:
            if self._last_cell_start != self._lines.pieces:
                self._lines.breaks = 0  # A block at the end of a cell does not end the row's line.
            self._lines.tabs += 1
        self._part_blocks(name, self._box)

    def break_line(self, br: Element) -> None:
        box = self._box_at(br)
        lines = self._lines
        if box.is_shown and self._cell_start != lines.pieces and not is_hidden(br):
            lines.breaks += box.keeps_space or lines.breaks < 2

    def add_text(self, node: Text) -> None:
        box = self._box_at(node) if self._is_box_new else self._box
        if not box.is_shown:
            return
        lines = self._lines
        data = node.data
        if box.keeps_space:
            for number, line in enumerate(data.split("\n")):
                lines.breaks += number > 0
                if line:
                    lines.write(line, box.indent)
        elif words := data.strip(_SPACE):
            if data[0] in _SPACE:
                lines.space = True
            if "  " in words or not words.isprintable():
                words = _LOOSE_SPACE.sub(" ", words)
            lines.write(words, box.indent)
            lines.space = data[-1] in _SPACE
        elif data:
            lines.space = True

    def _box_at(self, node: Node) -> _Box:
        """An element that a later set drops never closes. The next node's place shows that."""
        if self._is_box_new:
            self._is_box_new = False
            if node.parent is not self._box.element and self._box.element not in node.parents:
                self._pop()
        return self._box

    def _push(self, box: _Box) -> None:
        self._outer.append(self._box)
        self._box, self._is_box_new = box, True

    def _pop(self) -> None:
        ended = self._box
        if ended.is_shown and ended.element is not None and ended.element.name == "li":
            self._lines.marker = ""
        self._box, self._is_box_new = self._outer.pop(), False

    def _part_blocks(self, name: str, outer: _Box) -> None:
        lines = self._lines
        if name in BLOCKS and self._cell_start != lines.pieces:  # Not at the start of a cell.
            is_sublist = outer.indent and name in LISTS
            lines.end_line(2 if name in PARAGRAPHS and not is_sublist else 1)

    def _part_rows(self) -> None:
        self._lines.tabs = 0
        self._cell_start = -1

    def _start_item(self, item: Element, box: _Box) -> None:
        marker = "- "
        if box.numbering is not None:
            number = _number(item, "value", box.numbering.next)
            box.numbering.next = number + 1
            marker = f"{number}. "
        # An item that begins with a list has its own marker still to be written.
        self._lines.marker = (self._lines.marker or box.indent)[:_WIDEST_INDENT] + marker
        box.indent = (box.indent + " " * len(marker))[:_WIDEST_INDENT]


def _number(element: Element, attribute: str, default: int) -> int:
    digits = _NUMBER.match(element.get(attribute, ""))
    return int(digits[1]) if digits else default
