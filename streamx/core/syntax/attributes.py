"""Reads a tag's attributes on demand. The tokenizer only finds where the tag ends.

https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state
"""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.base.recent_strings import RecentStrings
from streamx.core.syntax import forms, names, text

_names = RecentStrings()  # Only those that lower-casing leaves as they are.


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
        at = memory.find_name_end(data, at + 1, end)
        while at < end and data[at] != ord("=") and data[at] not in b" \n\t\r\f/>":
            at = memory.find_name_end(data, at + 1, end)
        self.name_end = self.value_start = self.value_end = at
        self.quote = 0
        if at < end and data[at] != ord("="):
            at = _skip_space(data, at, end)
        if at < end and data[at] == ord("="):
            at = self._scan_value(data, at + 1, end)
        self.position = at
        return True

    def _scan_value(self, data: Bytes, at: int, end: int) -> int:
        if at < end and data[at] != ord('"'):
            at = _skip_space(data, at, end)
        if at < end and data[at] in b"\"'":
            quote = self.quote = data[at]
            self.value_start = at + 1
            at = self.value_end = memory.find_far(data, quote, quote, at + 1, end)
            return min(at + 1, end)
        self.quote = 0
        self.value_start = at
        while at < end and data[at] not in b" \n\t\r\f>":
            at += 1
        self.value_end = at
        return at

    def find_tag_end(self, data: Bytes, start: int, end: int) -> int:
        """Return the offset of the `>`, or `end`; then scanning can resume at `name_start`."""
        at = memory.find_far(data, ord(">"), ord("'"), start, end)
        if at < end and data[at] == ord("'"):
            at = memory.find_far(data, ord(">"), ord(">"), at, end)
            at = end if at < end and _may_be_quoted(data, ord("'"), start, at) else at
        if at < end and not _may_be_quoted(data, ord('"'), start, at):
            return at
        return self._pass_values(data, start, end)

    def closes_itself(self, data: Bytes, start: int, end: int) -> bool:
        """Whether the tag whose `>` is at `end` has a `/` before it that is not part of a value."""
        if start == end or data[end - 1] != ord("/"):
            return False
        self._pass_values(data, start, end + 1)
        return self.self_closing

    def _pass_values(self, data: Bytes, start: int, end: int) -> int:
        """As `find_tag_end`. It goes from value to value, and leaves the names unread."""
        self.name_start = at = start
        self.quote = 0
        while at < end and data[at] != ord(">"):
            at = memory.find_either(data, ord("="), ord(">"), at, end)
            if at == end or data[at] == ord(">"):
                break
            if _follows_name(data, start, at):
                self.name_start = start
                at = start = self._scan_value(data, at + 1, end)
            else:
                at += 1
        self.self_closing = at > start and data[at - 1] == ord("/")
        return at

    def find(self, data: Bytes, start: int, end: int, name: bytes, fold_case: bool) -> bool:
        """Stop at the first attribute called `name`, which must be ASCII."""
        return self.find_letters(data, start, end, memory.pointer(name), len(name), fold_case)

    def find_letters(
        self, data: Bytes, start: int, end: int, letters: Bytes, size: int, fold_case: bool
    ) -> bool:
        self.position = start
        while self.position < end and self.next(data, end):
            if self.is_called(data, letters, size, fold_case):
                return True
        return False

    def is_called(self, data: Bytes, letters: Bytes, size: int, fold_case: bool) -> bool:
        is_as_long = self.name_end - self.name_start == size
        return is_as_long and _has_letters(data, self.name_start, letters, size, fold_case)

    def name(self, data: Bytes, form: int) -> str:
        return read_name(data, self.name_start, self.name_end, form)

    def value(self, data: Bytes, form: int) -> str:
        return text.read_text(data, self.value_start, self.value_end, form)


def _may_be_quoted(data: Bytes, mark: int, start: int, at: int) -> bool:
    """Inside a value, the last quote is the opening one, which follows `=` or white space."""
    quote = memory.find_last(data, mark, start, at)
    before = data[quote - 1]
    return (quote >= start) & ((before <= ord(" ")) | (before == ord("=")))


def _skip_space(data: Bytes, at: int, end: int) -> int:
    while at < end and data[at] in b" \n\t\r\f":
        at += 1
    return at


def _follows_name(data: Bytes, start: int, at: int) -> bool:
    """Whether the `=` at this offset starts a value. Otherwise it starts a name."""
    while at > start and data[at - 1] <= ord(" ") and data[at - 1] in b" \n\t\r\f":
        at -= 1
    return at > start and data[at - 1] != ord("/")


def starts_with(data: Bytes, start: int, end: int, word: bytes, fold_case: bool) -> bool:
    """Whether the span starts with `word`, after lower-casing the span if `fold_case`."""
    size = len(word)
    return end - start >= size and _has_letters(data, start, memory.pointer(word), size, fold_case)


def contains(data: Bytes, start: int, end: int, word: bytes) -> bool:
    """Whether a lower-case word stands anywhere in the span, in any case."""
    distance = len(word) - 1
    first = memory.pointer(word)[0] | 0x20
    last = memory.pointer(word)[distance] | 0x20
    while True:
        start = memory.find_pair(data, first, last, distance, start, end)
        if start == end or starts_with(data, start, end, word, True):
            return start < end
        start += 1


def _has_letters(data: Bytes, start: int, letters: Bytes, size: int, fold_case: bool) -> bool:
    for at in range(size):
        byte = data[start + at]
        if fold_case and ord("A") <= byte <= ord("Z"):
            byte |= 0x20
        if byte != letters[at]:
            return False
    return True


def find_name_end(data: Bytes, at: int, end: int) -> int:
    """Return the offset after a tag's name."""
    at = memory.find_name_end(data, at, end)
    while at < end and data[at] not in b" \n\t\r\f/>":
        at = memory.find_name_end(data, at + 1, end)
    return at


def read_name(data: Bytes, start: int, end: int, form: int) -> str:
    """Return a tag's or an attribute's name. One from the input is lower-cased."""
    name = _names.get(data, start, end)
    if name is not None:
        return name
    name = memory.to_str(data, start, end)
    for at in range(start, end):
        if data[at] == 0 or ord("A") <= data[at] <= ord("Z"):
            is_folded = form == forms.ATTRIBUTE
            return names.ascii_lower(name).replace("\0", "\ufffd") if is_folded else name
    return _names.add(data, start, end, name)


def read_attributes(data: Bytes, start: int, end: int, form: int) -> dict[str, str]:
    """Return the span's attributes in order. Of two with one name, the first counts."""
    attributes: dict[str, str] = {}
    if start == end:
        return attributes
    scanner = AttributeScanner.__new__(AttributeScanner)
    scanner.position = start
    while scanner.position < end and scanner.next(data, end):
        attributes.setdefault(scanner.name(data, form), scanner.value(data, form))
    return attributes
