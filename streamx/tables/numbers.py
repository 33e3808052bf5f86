"""Reading a column as numbers. Each step takes many cells at once, which is faster than a loop.

The patterns expect a line break after each cell. No cell contains one.
"""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any

MARKS = frozenset(".,")  # The decimal marks.

_SEPARATORS = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'\u2019"
_MINUS_SIGNS = "\N{MINUS SIGN}\N{EN DASH}("  # Accountants put a loss in brackets.
# Plain whole numbers, which read the same with either mark. Longer ones are identifiers, and a
# float could not hold them.
_WHOLE = re.compile(r"(?:(?:-?[1-9][0-9]{0,14}+|0)?\n)*+")
_TO_SHAPE = str.maketrans("\0" + "0123456789", "0" + "1" * 10)


@cache
def _column_pattern(mark: str) -> re.Pattern[str]:
    other = re.escape(_other_mark(mark))
    groups = "|".join(f"(?:{each}[0-9]{{3}}){{1,4}}" for each in (other, f"[{_SEPARATORS}]"))
    indian = "|[1-9][0-9]?(?:,[0-9]{2}){1,5},[0-9]{3}" if mark == "." else ""
    whole = f"(?:[1-9][0-9]{{0,14}}+|0|[1-9][0-9]{{0,2}}(?:{groups}){indian})"
    # `1E5` may be a code, so an exponent needs a fraction or a sign.
    fraction = f"[{mark}][0-9]++(?:[eE][-+]?[0-9]{{1,2}})?"
    amount = f"(?:{whole}(?:{fraction}|[eE][-+][0-9]{{1,2}})?|{fraction})"
    # A plus before many digits, or before groups with spaces, starts a telephone number.
    sign = r"(?:[-\N{MINUS SIGN}\N{EN DASH}]|\+(?![0-9]{7}|[0-9]+\s[0-9]))"
    return re.compile(rf"(?:(?:{sign}?{amount}|\({amount}\))?\n)*+")


def _other_mark(mark: str) -> str:
    return "," if mark == "." else "."


def _shapes(cells: Sequence[str]) -> str:
    """Return a line for each distinct shape of cell, since checking a few is quicker than all.

    In a shape every digit is 1, except a leading zero.
    """
    text = "\n" + "\n".join(cells)
    if text.isascii():  # Other text is slow to translate.
        for before in "\n-+(":
            text = text.replace(f"{before}0", f"{before}\0")
        text = "\n".join(set(text.translate(_TO_SHAPE).split("\n")))
    return text + "\n"


class NumberColumn:
    """Finds the decimal marks with which every cell of a column is a number or blank."""

    def __init__(self, marks: frozenset[str]) -> None:
        self.marks = marks
        self._has_mark = False

    def add(self, cells: Sequence[str]) -> None:
        if self.marks:
            text = _shapes(cells)
            if not _WHOLE.fullmatch(text):
                self._has_mark |= "." in text or "," in text
                self.marks = frozenset(m for m in self.marks if _column_pattern(m).fullmatch(text))

    @property
    def is_ambiguous(self) -> bool:
        """Whether its values depend on the mark, as those of `1,234` and `5,678` do."""
        return self._has_mark and len(self.marks) > 1


def as_numbers(cells: Sequence[str], mark: str) -> list[int | float | None]:
    """Convert cells that a `NumberColumn` has accepted with this decimal mark."""
    return [
        float(cell) if "." in cell or "e" in cell else int(cell) if cell else None
        for cell in _plain_lines(cells, mark).split("\n")
    ]


def as_array(cells: Sequence[str], mark: str) -> Any:
    """As `as_numbers`, but return a numpy array, in which a blank cell is NaN."""
    import numpy

    text = _plain_lines(cells if all(cells) else [cell or "nan" for cell in cells], mark)
    is_whole = not ("." in text or "e" in text or "nan" in text)
    return numpy.fromstring(text, "int64" if is_whole else "float64", sep="\n")


def _plain_lines(cells: Sequence[str], mark: str) -> str:
    """Return a line for each number, written as in Python."""
    text = "\n".join(cells)
    for unwanted in f"{_other_mark(mark)}{_SEPARATORS})":
        text = text.replace(unwanted, "")
    for minus in _MINUS_SIGNS:
        text = text.replace(minus, "-")
    return text.replace(",", ".").replace("E", "e")
