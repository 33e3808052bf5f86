"""Numbers for the names of a document's elements and attributes, so that each is decoded once."""

from streamx.core.base.span_table import SpanTable
from streamx.core.records import content, flags
from streamx.core.records.arena import Arena
from streamx.core.syntax import forms, tags
from streamx.core.syntax.attributes import AttributeScanner

_MOST_SPELLINGS = 20_000
_MOST_WORDS = 1 << 18  # Of 8 bytes each.


class NameTable:
    """`texts[number]` is an element's name, or an attribute's name after an `@`.

    Numbers start at 1. Spellings of one name, such as `href` and `HREF` in HTML, share a number.
    """

    def __init__(self, stops_when_full: bool) -> None:
        """With `stops_when_full`, a new name gets the number 0 once the table `is_full`."""
        self._stops_when_full = stops_when_full
        self._spellings = SpanTable()
        self._numbers: dict[str, int] = {}
        self.texts = [""]

    def is_full(self) -> bool:
        return self._spellings.count >= _MOST_SPELLINGS or self._spellings.size >= _MOST_WORDS

    def of_element(self, arena: Arena, node: int) -> int:
        data = arena.bytes_of(node)
        start = content.name_start(arena, node)
        end = content.attributes_start(arena, node)
        group = _dialect(arena, node) | arena.nodes[node].name << 16
        number = self._spellings.get(group, data, start, end)
        if not number and not (self._stops_when_full and self.is_full()):
            number = self._number_of(content.name_of(arena, node))
            self._spellings.add(group, data, start, end, number)
        return number

    def of_attribute(self, arena: Arena, node: int, scanner: AttributeScanner) -> int:
        """Return the number of the attribute at which `scanner` has stopped."""
        data = arena.bytes_of(node)
        group = _dialect(arena, node) | tags.COUNT << 16
        number = self._spellings.get(group, data, scanner.name_start, scanner.name_end)
        if not number and not (self._stops_when_full and self.is_full()):
            form = arena.nodes[node].form
            name = scanner.name(data, form)
            if form == forms.ATTRIBUTE and arena.nodes[node].flags & flags.FOREIGN:
                name = content.attribute_spellings(arena, node).get(name, name)
            number = self._number_of("@" + name)
            self._spellings.add(group, data, scanner.name_start, scanner.name_end, number)
        return number

    def _number_of(self, text: str) -> int:
        if text not in self._numbers:
            self._numbers[text] = len(self.texts)
            self.texts.append(text)
        return self._numbers[text]


def _dialect(arena: Arena, node: int) -> int:
    """Return the bits that decide which name the bytes of a tag stand for."""
    return arena.nodes[node].form << 8 | arena.nodes[node].flags & flags.FOREIGN
