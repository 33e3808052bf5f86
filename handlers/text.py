"""A page as readable plain text."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from streamx import Element, HandlerSet, Text, on_open, watch

from ._branch import Branch
from ._lines import Lines
from ._visible import BLOCKS, CELLS, LISTS, NEVER_SHOWN, PARAGRAPHS, PREFORMATTED, is_hidden

_SPACE = " \t\n\r\f"
_LOOSE_SPACE = re.compile(r"[ \t\n\r\f]{2,}|[\t\n\r\f]")
_NUMBER = re.compile(r"\s*([-+]?[0-9]{1,9})")
_WIDEST_INDENT = 40  # Or the output would grow with the square of a list's depth.


def text(write: Callable[[str], object]) -> HandlerSet:
    """Pass the page's text to `write`, piece by piece: `text(sys.stdout.write)`.

    Blocks are lines, list items get markers, cells are parted by tabs, and `pre` is kept as it is.
    """
    layout = _Layout(write)
    return HandlerSet(
        {
            ".startDocument": layout.start,
            # These count even when empty. Other elements are met as the ancestors of a text.
            ", ".join(sorted(BLOCKS | CELLS | {"br"})): on_open(watch(layout.open)),
            ".text": watch(layout.add_text),
            ".endDocument": layout.end,
        }
    )


@dataclass(slots=True)
class _Numbering:
    next: int


@dataclass(slots=True)
class _Box:
    """How an open element lays out its content."""

    name: str = ""
    is_shown: bool = True
    keeps_space: bool = False
    indent: str = ""
    numbering: _Numbering | None = None  # Of the nearest list, if that is ordered.
    breaks: int = 0  # Before and after it.
    pieces_before: int = 0


_HIDDEN = _Box(is_shown=False)


class _Layout:
    def __init__(self, write: Callable[[str], object]) -> None:
        self._write = write
        self.start()

    def start(self) -> None:
        self._lines = Lines(self._write)
        self._branch = Branch(_Box(), self._enter, self._leave)
        self._cell_start = -1  # The count of pieces at which the open cell began.

    def end(self) -> None:
        self._branch.visit(None)
        self._lines.close()

    def open(self, element: Element) -> None:
        self._branch.visit(element)

    def add_text(self, node: Text) -> None:
        box = self._branch.visit(node.parent)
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
            lines.space |= data[0] in _SPACE
            lines.write(_LOOSE_SPACE.sub(" ", words), box.indent)
            lines.space = data[-1] in _SPACE
        elif data:
            lines.space = True

    def _enter(self, element: Element, outer: _Box) -> _Box:
        name = element.name
        if not outer.is_shown or name in NEVER_SHOWN or is_hidden(element):
            return _HIDDEN
        lines = self._lines
        keeps_space = outer.keeps_space or name in PREFORMATTED
        box = _Box(name, True, keeps_space, outer.indent, outer.numbering, 0, lines.pieces)
        if name in BLOCKS:
            is_sublist = name in LISTS and outer.indent
            box.breaks = 2 if name in PARAGRAPHS and not is_sublist else 1
        if name in LISTS:
            box.numbering = _Numbering(_number(element, "start", 1)) if name == "ol" else None
        elif name == "li":
            self._start_item(element, box)
        elif name == "tr":
            self._part_rows()
        elif name in CELLS:
            self._cell_start = lines.pieces
        elif name == "br" and self._cell_start != lines.pieces:
            lines.breaks += keeps_space or lines.breaks < 2
        self._part_blocks(box)
        return box

    def _leave(self, box: _Box) -> None:
        lines = self._lines
        if box.name == "li":
            lines.marker = ""
        elif box.name == "tr":
            self._part_rows()
        elif box.name in CELLS:
            if lines.pieces > box.pieces_before:
                lines.breaks = 0  # A block at the end of a cell does not end the row's line.
            lines.tabs += 1
        self._part_blocks(box)

    def _part_blocks(self, box: _Box) -> None:
        if self._cell_start != self._lines.pieces:  # Nor does one at its start.
            self._lines.end_line(box.breaks)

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
