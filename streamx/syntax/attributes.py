"""The inside of a tag. The tokenizer only finds its end; attributes are read when asked for.

https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state
"""

from streamx.base import memory
from streamx.base.memory import Bytes
from streamx.syntax import forms, names, text


class AttributeScanner:
    """Steps through a tag's attributes, leaving the spans of the last one in its fields."""

    def __init__(self) -> None:
        self.name_start = self.name_end = self.value_start = self.value_end = 0
        self.position = 0
        self.quote = 0  # The quote around the value, or 0.
        self.self_closing = False

    def next(self, data: Bytes, end: int) -> bool:
        """Scan the attribute after `position`. If there is none, stop at `>` or `end`."""
        at = self.position
        while at < end and data[at] in b" \n\t\r\f/":
            at += 1
        if at == end or data[at] == ord(">"):
            self.self_closing = at > self.position and data[at - 1] == ord("/")
            self.position = at
            return False
        self.name_start = at
        at += 1
        while at < end and (data[at] > ord(">") or data[at] not in b"= \n\t\r\f/>"):
            at += 1
        self.name_end = self.value_start = self.value_end = at
        self.quote = 0
        at = _skip_space(data, at, end)
        if at < end and data[at] == ord("="):
            at = self._scan_value(data, _skip_space(data, at + 1, end), end)
        self.position = at
        return True

    def _scan_value(self, data: Bytes, at: int, end: int) -> int:
        if at < end and data[at] in b"\"'":
            self.quote = data[at]
            self.value_start = at + 1
            self.value_end = memory.find_byte(data, self.quote, at + 1, end)
            return min(self.value_end + 1, end)
        self.value_start = at
        while at < end and data[at] not in b" \n\t\r\f>":
            at += 1
        self.value_end = at
        return at

    def find_tag_end(self, data: Bytes, start: int, end: int) -> int:
        """Return the offset of the `>`, or `end`; then scanning can resume at `name_start`."""
        self.position = self.name_start = start
        self.quote = 0
        while self.next(data, end):
            pass
        return self.position

    def find(self, data: Bytes, start: int, end: int, name: bytes, fold_case: bool) -> bool:
        """Stop at the first attribute called `name`, which must be ASCII."""
        self.position = start
        while self.next(data, end):
            if self.name_end - self.name_start == len(name) and starts_with(
                data, self.name_start, end, name, fold_case
            ):
                return True
        return False

    def name(self, data: Bytes, form: int) -> str:
        return read_name(data, self.name_start, self.name_end, form)

    def value(self, data: Bytes, form: int) -> str:
        return text.read_text(data, self.value_start, self.value_end, form)


def _skip_space(data: Bytes, at: int, end: int) -> int:
    while at < end and data[at] in b" \n\t\r\f":
        at += 1
    return at


def starts_with(data: Bytes, start: int, end: int, word: bytes, fold_case: bool) -> bool:
    """Whether the span starts with `word`, after lower-casing the span if `fold_case`."""
    if end - start < len(word):
        return False
    letters = memory.pointer(word)
    for at in range(len(word)):
        byte = data[start + at]
        if fold_case and ord("A") <= byte <= ord("Z"):
            byte |= 0x20
        if byte != letters[at]:
            return False
    return True


def find_name_end(data: Bytes, at: int, end: int) -> int:
    while at < end and data[at] not in b" \n\t\r\f/>":
        at += 1
    return at


def _slot_of(data: Bytes, start: int, end: int) -> int:
    return (data[start] * 61 + data[end - 1] * 13 + (end - start) * 7) & 255


def _common_name(data: Bytes, start: int, end: int) -> str | None:
    """A string that exists already has its hash too."""
    if start == end:
        return None
    slot = _slot_of(data, start, end)
    spelling: bytes = _COMMON_BYTES[slot]
    is_same = len(spelling) == end - start and starts_with(data, start, end, spelling, False)
    return _COMMON_NAMES[slot] if is_same else None


def read_name(data: Bytes, start: int, end: int, form: int) -> str:
    """Return a tag's or an attribute's name. One from the input is lower-cased."""
    name = _common_name(data, start, end)
    if name is not None:
        return name
    name = memory.to_str(data, start, end)
    if form == forms.ATTRIBUTE:
        for at in range(start, end):
            if data[at] == 0 or ord("A") <= data[at] <= ord("Z"):
                return names.ascii_lower(name).replace("\0", "\ufffd")
    return name


def read_attributes(data: Bytes, start: int, end: int, form: int) -> dict[str, str]:
    """Return the span's attributes in order. Of two with one name, the first counts."""
    attributes: dict[str, str] = {}
    if start == end:
        return attributes
    scanner = AttributeScanner.__new__(AttributeScanner)
    scanner.position = start
    while scanner.next(data, end):
        attributes.setdefault(scanner.name(data, form), scanner.value(data, form))
    return attributes


_COMMON = """colspan action lang method for itemprop property aria-label onclick xmlns role border
    height width content target value rel alt title name type style src id href class"""
_COMMON_BYTES = [b""] * 256
_COMMON_NAMES = [""] * 256


def _fill_slots() -> None:
    for name in _COMMON.split():  # The most common come last, and win a shared slot.
        spelling = name.encode()
        slot = _slot_of(memory.pointer(spelling), 0, len(spelling))
        _COMMON_BYTES[slot] = spelling
        _COMMON_NAMES[slot] = name


_fill_slots()
