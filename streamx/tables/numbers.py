"""Reading a column as numbers.

A pattern decides what is a number. It is asked once for each shape of cell, such as `1,111.11`.
"""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.patterns import lazy
from streamx.core.base.span_table import SpanTable

MARKS = frozenset(".,")  # The decimal marks.

_SEPARATORS = " \N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}\N{THIN SPACE}'\u2019"
# An IP address such as 192.168.100.200 also reads as a number whose thousands are set off by dots.
_LONG_OCTET = "(?:1[0-9][0-9]|2[0-4][0-9]|25[0-5])"
_ADDRESS = lazy(rf"(?:[1-9][0-9]?|{_LONG_OCTET})(?:\.{_LONG_OCTET}){{3}}")
_MOST_SHAPES = 256  # That are remembered.
_LONGEST_NUMBER = 100  # In characters.
_LARGEST_EXACT = 10**15  # A float holds every whole number up to this.


@cache
def _pattern(mark: str) -> re.Pattern[str]:
    other = re.escape("," if mark == "." else ".")
    groups = "|".join(f"(?:{each}[0-9]{{3}}){{1,4}}" for each in (other, f"[{_SEPARATORS}]"))
    indian = "|[1-9][0-9]?(?:,[0-9]{2}){1,5},[0-9]{3}" if mark == "." else ""
    # A number with more than 15 digits is an identifier, and a float could not hold it.
    whole = f"(?:[1-9][0-9]{{0,14}}+|0|[1-9][0-9]{{0,2}}(?:{groups}){indian})"
    # `1E5` may be a code, so an exponent needs a fraction or a sign.
    fraction = f"[{mark}][0-9]++(?:[eE][-+]?[0-9]{{1,2}})?"
    amount = f"(?:{whole}(?:{fraction}|[eE][-+][0-9]{{1,2}})?|{fraction})"
    # A plus before many digits, or before groups with spaces, starts a telephone number.
    sign = r"(?:[-\N{MINUS SIGN}\N{EN DASH}]|\+(?![0-9]{7}|[0-9]+\s[0-9]))"
    return re.compile(rf"(?:{sign}?{amount}|\({amount}\))?")


@lru_cache(maxsize=_MOST_SHAPES)
def _marks_for(shape: str) -> frozenset[str]:
    return frozenset([mark for mark in MARKS if _pattern(mark).fullmatch(shape)])


def _write_shape(out: Buffer, cell: str) -> None:
    """Write the cell with every digit as 1, except a zero that follows no digit or mark."""
    encoded = b"" if memory.is_ascii(cell) else buffer.encode(cell)
    data = memory.pointer(encoded) if encoded else memory.ascii_pointer(cell)
    size = len(encoded) or len(cell)
    out.size = 0
    out.reserve(size)
    is_inside = False
    for at in range(size):
        is_digit = ord("0") <= data[at] <= ord("9")
        out.data[at] = ord("1") if is_digit and (is_inside or data[at] != ord("0")) else data[at]
        is_inside = is_digit or data[at] in b".,"
    out.size = size


class NumberColumn:
    """Finds the decimal marks with which every cell of a column is a number or blank."""

    def __init__(self, marks: frozenset[str]) -> None:
        self.marks = marks
        self._has_mark = self._has_only_addresses = self._has_other = False
        self._shapes = SpanTable()

    def add(self, cells: list[str]) -> None:
        out = buffer.with_room(32)
        for cell in cells:
            if len(cell) > _LONGEST_NUMBER:
                self.marks = frozenset()
            if not self.marks:
                break
            if cell and not self._has_other:
                is_address = len(cell) >= len("1.100.100.100") and _ADDRESS.fullmatch(cell)
                self._has_only_addresses = bool(is_address)
                self._has_other = not is_address
            _write_shape(out, cell)
            if not self._shapes.get(0, out.data, 0, out.size):
                if self._shapes.count < _MOST_SHAPES:
                    self._shapes.add(0, out.data, 0, out.size, 1)
                shape = out.to_str()
                self._has_mark |= "." in shape or "," in shape
                self.marks &= _marks_for(shape)

    def finish(self) -> None:
        """Call it after the last cell. A column of IP addresses stays text."""
        if self._has_only_addresses:
            self.marks = frozenset()

    @property
    def is_ambiguous(self) -> bool:
        """Whether its values depend on the mark, as those of `1,234` and `5,678` do."""
        return self._has_mark and len(self.marks) > 1


def as_numbers(cells: Sequence[str], mark: str, blank: float | None = None) -> list[float | None]:
    """Convert cells that a `NumberColumn` has accepted with this decimal mark."""
    return [_number_in(cell, mark[0]) if cell else blank for cell in cells]


def _number_in(cell: str, mark: str) -> float:
    """Return an int, unless the cell has a fraction or an exponent."""
    digits = 0
    scale = 0.0  # After the mark, the power of ten that `digits` must be divided by.
    for character in cell:
        if "0" <= character <= "9":
            digits = 10 * digits + ord(character) - ord("0")
            scale *= 10
        elif character == mark:
            scale = 1.0
        if character in "eE" or digits > _LARGEST_EXACT or scale > _LARGEST_EXACT:
            return _long_number_in(cell, mark)
    sign = -1 if _is_negative(cell) else 1
    if scale:
        return sign * (digits / scale)  # Both are exact, so this rounds as `float` would.
    return sign * digits


def _long_number_in(cell: str, mark: str) -> float:
    kept = [character for character in cell if character in "0123456789eE+-" or character == mark]
    amount = float("".join(kept).lstrip("+-").replace(",", "."))
    return -amount if _is_negative(cell) else amount


def _is_negative(cell: str) -> bool:
    return cell[0] in "-\N{MINUS SIGN}\N{EN DASH}("  # Accountants put a loss in brackets.
