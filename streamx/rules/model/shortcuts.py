"""Reading the commonest fields as bytes: the text or attribute of a match, or its plain digits.

A shortcut gives up on anything unusual, such as a missing match or `1,299`. The field's `Value` is
then read instead, so defaults, formats and errors are all decided there.
"""

from streamx.core.base import numerals, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import prose
from streamx.core.records.arena import Arena
from streamx.core.syntax import text as spans
from streamx.rules.model import cell_kinds, readers
from streamx.rules.model.extraction import Extraction
from streamx.rules.model.readers import Attribute, NumberText, Value
from streamx.rules.model.steps import Find

_EXACT_DIGITS = 15  # A float holds every integer of this many digits.
_LONG_DIGITS = 18
_LONGEST_NUMBER = 40


class Shortcut:
    """A `place` is the offset of the field's slot in `Extraction.places`, or 0 if it has none."""

    def __init__(self, find: Find, reader: Value, number: str, many: bool, is_own: bool) -> None:
        """`number` is "" for text, the format "int", "num" or "price", or "float" for that type.

        `is_own` says that `find` asks only whether the record's own element has the attribute.
        """
        self._find = find
        self._reader = reader
        self._number_text = reader if isinstance(reader, NumberText) else None
        self.name = self._find.only_name()  # What a `FieldIndex` can look for, or b"".
        self.is_attribute = False
        if is_own and isinstance(reader, Attribute):
            self.name, self.is_attribute = reader.name, True
        self.many = many
        self.is_number = number != ""
        self._takes_fraction = number != "int"
        self._is_float = number in ("price", "float")
        self._is_price = number == "price"

    def first(self, extraction: Extraction, arena: Arena, origin: int, place: int) -> int:
        """Return the first match, or 0."""
        if not place:
            return self.after(extraction, arena, origin, 0)
        if self.is_attribute and extraction.places[place]:
            return origin
        return extraction.places[place]

    def after(self, extraction: Extraction, arena: Arena, origin: int, node: int) -> int:
        return self._find.after(extraction, arena, origin, node)

    def read(self, extraction: Extraction, arena: Arena, node: int, place: int) -> object:
        """Return a match's value, or None to give up."""
        if self.is_number:
            kind = self.read_number(extraction, arena, node, place)
            if kind == cell_kinds.FLOAT:
                return extraction.number
            if kind == cell_kinds.NONE:
                return None
            return extraction.integer
        if place and self.is_attribute:
            start = extraction.places[place]
            end = extraction.places[place + 1]
            return spans.read_text(arena.bytes_of(node), start, end, arena.nodes[node].form)
        text = self._reader.read(extraction, arena, node)
        return text if type(text) is str else None

    def write_text(
        self, extraction: Extraction, arena: Arena, node: int, place: int, out: Buffer
    ) -> bool:
        """Append a match's text. Return False to give up."""
        if place and self.is_attribute:
            start = extraction.places[place]
            readers.write_value(arena, node, start, extraction.places[place + 1], out)
            return True
        return self._reader.write(extraction, arena, node, out)

    def read_number(self, extraction: Extraction, arena: Arena, node: int, place: int) -> int:
        """Return the kind of a match's number, which is `NONE` to give up.

        The value is left in `extraction.number` and, unless it is a `FLOAT`, in `integer`.
        """
        if place and self.is_attribute:
            data = arena.bytes_of(node)
            start = extraction.places[place]
            end = extraction.places[place + 1]
        elif self._number_text is not None:
            node = prose.only_text(arena, node, self._number_text.is_deep)
            if not node:
                return cell_kinds.NONE
            data = arena.bytes_of(node)
            start = arena.nodes[node].start
            end = arena.end_of(node)
            if start < end and not (_is_digit(data[start]) and _is_digit(data[end - 1])):
                start = utf8.stripped_start(data, start, end)
                end = utf8.stripped_end(data, start, end)
        else:
            out = extraction.empty_buffer()
            if not self._reader.write(extraction, arena, node, out):
                return cell_kinds.NONE
            data, start, end = out.data, 0, out.size
        return self._parse(extraction, data, start, end)

    def _parse(self, extraction: Extraction, data: Bytes, start: int, end: int) -> int:
        is_negative = start < end and data[start] == ord("-")
        start += is_negative
        point = start
        whole = 0
        while point < end and _is_digit(data[point]):
            if point - start < _LONG_DIGITS:
                whole = whole * 10 + data[point] - ord("0")
            point += 1
        if point == start or end - start > _LONGEST_NUMBER:
            return cell_kinds.NONE
        if is_negative and self._is_float and data[start] == ord("0"):
            return cell_kinds.NONE  # These formats read a negative zero as zero.
        if point == end:
            if end - start > (_EXACT_DIGITS if self._takes_fraction else _LONG_DIGITS):
                return cell_kinds.NONE
            extraction.integer = -whole if is_negative else whole
            extraction.number = float(extraction.integer)
            if self._is_float:
                return cell_kinds.FLOAT
            return cell_kinds.INTEGER if end - start <= _EXACT_DIGITS else cell_kinds.LONG_INTEGER
        if not self._is_fraction(data, point, end):
            return cell_kinds.NONE
        number = numerals.to_float(data, start, end)
        extraction.number = -number if is_negative else number
        return cell_kinds.FLOAT

    def _is_fraction(self, data: Bytes, point: int, end: int) -> bool:
        if not self._takes_fraction or data[point] != ord(".") or point + 1 == end:
            return False
        if self._is_price and end - point == 4:
            return False  # In `1.299`, the point may group thousands.
        at = point + 1
        while at < end and _is_digit(data[at]):
            at += 1
        return at == end


def _is_digit(byte: int) -> bool:
    return ord("0") <= byte <= ord("9")
