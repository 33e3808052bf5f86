"""Reading the commonest fields as bytes: the text or attribute of a match, or its plain digits.

A shortcut gives up on anything unusual, such as a missing match or `1,299`. The field's `Value` is
then read instead, so defaults, formats and errors are all decided there.
"""

from streamx.core.base import memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.records import flags
from streamx.core.records.arena import Arena
from streamx.rules.model import cell_kinds
from streamx.rules.model.extraction import Extraction
from streamx.rules.model.readers import Attribute, Value
from streamx.rules.model.steps import Find

_EXACT_DIGITS = 15  # A float holds every integer of this many digits.
_LONG_DIGITS = 18
_LONGEST_NUMBER = 40


class Shortcut:
    def __init__(self, find: Find, reader: Value, number: str, many: bool, is_own: bool) -> None:
        """`number` is "" for text, the format "int", "num" or "price", or "float" for that type.

        `is_own` says that `find` asks only whether the record's own element has the attribute.
        """
        self._find = find
        self._reader = reader
        self._own_attribute = reader if is_own and isinstance(reader, Attribute) else None
        self.many = many
        self.is_number = number != ""
        self._takes_fraction = number != "int"
        self._is_float = number in ("price", "float")
        self._is_price = number == "price"

    def read_first(self, extraction: Extraction, arena: Arena, origin: int) -> object:
        """Return the first match's value, or None to give up."""
        out = extraction.empty_buffer()
        kind = self.write_first(extraction, arena, origin, out)
        if kind == cell_kinds.NONE:
            return None
        text = memory.to_str(out.data, 0, out.size)
        if kind == cell_kinds.TEXT:
            return text
        return float(text) if kind == cell_kinds.FLOAT else int(text)

    def write_first(self, extraction: Extraction, arena: Arena, origin: int, out: Buffer) -> int:
        """Append the first match's text. Return its kind, which is `NONE` to give up."""
        if self._own_attribute is not None and arena.nodes[origin].flags & flags.XML:
            start = out.size
            if not self._own_attribute.write_in_turn(extraction, arena, origin, out):
                return cell_kinds.NONE
            return self._kind_of(out.data, start, out.size)
        node = self.after(extraction, arena, origin, 0)
        return self.write(extraction, arena, node, out) if node else cell_kinds.NONE

    def after(self, extraction: Extraction, arena: Arena, origin: int, node: int) -> int:
        return self._find.after(extraction, arena, origin, node)

    def write(self, extraction: Extraction, arena: Arena, node: int, out: Buffer) -> int:
        """As `write_first`, for a match from `after`."""
        start = out.size
        if not self._reader.write(extraction, arena, node, out):
            return cell_kinds.NONE
        return self._kind_of(out.data, start, out.size)

    def _kind_of(self, data: Bytes, start: int, end: int) -> int:
        if not self.is_number:
            return cell_kinds.TEXT
        is_negative = start < end and data[start] == ord("-")
        start += is_negative
        point = _skip_digits(data, start, end)
        if point == start or end - start > _LONGEST_NUMBER:
            return cell_kinds.NONE
        if is_negative and self._is_float and data[start] == ord("0"):
            return cell_kinds.NONE  # These formats read a negative zero as zero.
        if point == end:
            if end - start > (_EXACT_DIGITS if self._takes_fraction else _LONG_DIGITS):
                return cell_kinds.NONE
            if self._is_float:
                return cell_kinds.FLOAT
            return cell_kinds.INTEGER if end - start <= _EXACT_DIGITS else cell_kinds.LONG_INTEGER
        if not self._takes_fraction or data[point] != ord(".") or point + 1 == end:
            return cell_kinds.NONE
        if self._is_price and end - point == 4:
            return cell_kinds.NONE  # In `1.299`, the point may group thousands.
        return cell_kinds.FLOAT if _skip_digits(data, point + 1, end) == end else cell_kinds.NONE


def _skip_digits(data: Bytes, at: int, end: int) -> int:
    while at < end and ord("0") <= data[at] <= ord("9"):
        at += 1
    return at
