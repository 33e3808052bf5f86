"""Quick searches of raw input for markup that could cause a late repair.

They do not know whether they are in a comment or a script, so they may report too much, but never
too little. Most pages have nothing to report, which spares them a second parse.
"""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.syntax import attributes
from streamx.core.syntax.attributes import AttributeScanner

_LONGEST_UNDECIDED = 1 << 12  # Markup that is still undecided after this many bytes is reported.

_OTHER = 0
_CELL = 1  # A start tag that any content may follow.
_TABLE_END = 2
_STRUCTURE = 3  # Any other table tag. Only another table tag may follow it.
_TABLE_START = 4  # Likewise.
_LONGEST_NAME = 11  # Of `</colgroup` and the byte after it.


class Skimmer:
    """Takes the input in chunks. Offsets count from its start."""

    def start(self) -> None:
        self._undecided = b""
        self.offset = 0  # Where the data passed to `_search` starts.

    def feed(self, chunk: bytes) -> None:
        data = self._undecided + chunk if self._undecided else chunk
        done = self._search(memory.pointer(data), len(data))
        self._undecided = data[done:]
        self.offset += done

    def _search(self, data: Bytes, end: int) -> int:
        """Return where the next search must resume."""
        raise NotImplementedError


class PageTags(Skimmer):
    """Counts the `<html>`, `<body>` and `<base>` tags that may have attributes."""

    def start(self) -> None:
        Skimmer.start(self)
        self.html_count = self.body_count = self.base_count = 0
        self.last_html = self.last_body = self.last_base = 0

    def has_any(self) -> bool:
        return self.html_count + self.body_count + self.base_count > 0

    def _search(self, data: Bytes, end: int) -> int:
        last = max(end - len(b"<body"), 0)
        at = memory.find_tag_of_page(data, 0, end)
        while at < last:
            if data[at + 5] not in b" \n\t\r\f/":
                pass
            elif attributes.starts_with(data, at, end, b"<html", True):
                self.html_count += 1
                self.last_html = self.offset + at
            elif attributes.starts_with(data, at, end, b"<body", True):
                self.body_count += 1
                self.last_body = self.offset + at
            elif attributes.starts_with(data, at, end, b"<base", True):
                self.base_count += 1
                self.last_base = self.offset + at
            at = memory.find_tag_of_page(data, at + 1, end)
        return last


class Strays(Skimmer):
    """Finds the last place where content may be in a table but outside its cells.

    The parser is in such a place only after one of a table's own tags. Nothing is misplaced if
    each of those is followed by another, with at most white space between them.
    """

    def start(self) -> None:
        Skimmer.start(self)
        self._scanner = AttributeScanner()
        self.last = -1
        self._has_table_tag = False

    def has_table_tag(self) -> bool:
        """Whether `<table>` or `</table>` may have come, even in the last few bytes."""
        return self._has_table_tag or b"table" in self._undecided.lower()

    def finish(self) -> None:
        self.feed(b"</table>" + b" " * _LONGEST_NAME)
        if len(self._undecided) > _LONGEST_NAME:
            self.last = self.offset

    def _search(self, data: Bytes, end: int) -> int:
        last = max(end - _LONGEST_NAME, 0)
        at = memory.find_either(data, ord("<"), ord("<"), 0, last)
        kind = _kind_of_tag(data, at) if at < last else _OTHER
        while at < last:
            following = at + 1
            self._has_table_tag |= kind in (_TABLE_START, _TABLE_END)
            if kind in (_STRUCTURE, _TABLE_START):
                following = self._after_tag(data, at, end)
                if following >= last and end - at < _LONGEST_UNDECIDED:
                    return at
                kind = _kind_of_tag(data, following) if following < last else _OTHER
                if kind != _OTHER:
                    at = following
                    continue
                self.last = self.offset + at
                following = at + 1
            at = memory.find_either(data, ord("<"), ord("<"), following, last)
            kind = _kind_of_tag(data, at) if at < last else _OTHER
        return last

    def _after_tag(self, data: Bytes, start: int, end: int) -> int:
        """Return the offset after the tag and the white space that follows it."""
        at = start + 3
        while data[at] > ord(">"):
            at += 1
        if data[at] != ord(">"):
            stop = min(end, start + _LONGEST_UNDECIDED)
            name_end = at
            at = self._scanner.find_tag_end(data, at, stop)
            if at == stop:
                return end
            # This may be no tag at all, and then a real one could start inside it.
            if memory.find_either(data, ord("<"), ord("<"), name_end, at) < at:
                return name_end
        at += 1
        while at < end and data[at] in b" \n\t\r\f":
            at += 1
        return at


def _kind_of_tag(data: Bytes, at: int) -> int:
    if data[at] != ord("<"):
        return _OTHER
    is_end = data[at + 1] == ord("/")
    at += 2 if is_end else 1
    first = data[at] | 0x20
    if first != ord("t") and first != ord("c"):
        return _OTHER
    if first == ord("t") and data[at + 2] in b"> \n\t\r\f/":
        second = data[at + 1] | 0x20
        if second == ord("d") or second == ord("h"):
            return _STRUCTURE if is_end else _CELL
        return _STRUCTURE if second == ord("r") else _OTHER
    if _is_name(data, at, b"table"):
        return _TABLE_END if is_end else _TABLE_START
    if _is_name(data, at, b"caption"):
        return _STRUCTURE if is_end else _CELL
    for name in (b"tbody", b"thead", b"tfoot", b"col", b"colgroup"):
        if _is_name(data, at, name):
            return _STRUCTURE
    return _OTHER


def _is_name(data: Bytes, at: int, name: bytes) -> bool:
    end = at + len(name)
    return attributes.starts_with(data, at, end, name, True) and data[end] in b"> \n\t\r\f/"
