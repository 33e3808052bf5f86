"""Checks the syntax of a start tag, and finds out whether it can be stored as it is written."""

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.frontends.xml import faults, xml_chars
from streamx.core.frontends.xml.prefixes import Prefixes
from streamx.core.frontends.xml.references import References
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.syntax import attributes

_MOST_COMPARED = 64  # With more attributes, `TagRewriter` finds duplicates with a dict.


class StartTag:
    """`read` reports nothing and changes nothing, so it can be repeated when more input has come.

    A tag that `is_plain` needs no repair, declares no namespace, and has no value that must be
    normalised. Every other tag goes through `TagRewriter`, which makes the remaining checks.
    """

    def __init__(self, reporter: Reporter, references: References, prefixes: Prefixes) -> None:
        self._reporter = reporter
        self._references = references
        self._prefixes = prefixes
        self.name_end = self.local_start = 0  # The local name follows the prefix's colon.
        self.attributes_end = 0
        self.is_empty = self.is_plain = False
        self._last_local_start = 0
        self._block = memory.new_block()
        self._names = memory.resize_words(self._block, 2 * _MOST_COMPARED)  # Start, then length.

    def read(self, data: Bytes, start: int, end: int) -> int:
        """Return the offset after the tag whose name is at `start`, or 0 if it is not complete."""
        self.is_plain = True
        at = self.name_end = self._read_name(data, start, end)
        self.local_start = self._last_local_start
        count = 0
        seen = 0  # A bit for each hash of an attribute's name.
        while True:
            name = xml_chars.skip_space(data, at, end)
            if name >= end:
                return 0
            if data[name] == ord(">") or data[name] == ord("/"):
                self.attributes_end = at
                return self._read_closing(data, name, end)
            if name == at:
                raise self._reporter.unexpected(faults.BAD_TAG, data, at, end)
            at = self._read_name(data, name, end)
            if at == end:
                return 0
            bit = 1
            bit <<= (data[name] + data[at - 1] * 5 + (at - name) * 11) & 63
            if seen & bit or count >= _MOST_COMPARED:
                self._check_repeat(data, name, at, count)
            if self._last_local_start > name or data[name] == ord("x"):
                self._check_prefix(data, name, at)
            if count < _MOST_COMPARED:
                self._names[2 * count] = name
                self._names[2 * count + 1] = at - name
            seen |= bit
            count += 1
            at = self._read_value(data, at, end)

    def _read_name(self, data: Bytes, start: int, end: int) -> int:
        at = memory.find_xml_name_stop(data, start, end)
        self._last_local_start = start
        if at < end and (data[at] == ord(":") or data[at] >= 0x80):
            at = xml_chars.name_end(data, start, end)
            colon = memory.find_either(data, ord(":"), ord(":"), start, at)
            self._last_local_start = colon + 1 if colon < at else start
        elif at > start and data[start] < ord("A"):  # A digit, a hyphen or a full stop.
            at = start
        if at == start and at < end:
            raise self._reporter.unexpected(faults.BAD_TAG, data, at, end)
        return at

    def _read_closing(self, data: Bytes, at: int, end: int) -> int:
        self.is_empty = data[at] == ord("/")
        at += self.is_empty
        if at == end:
            return 0
        if data[at] != ord(">"):
            raise self._reporter.unexpected(faults.BAD_TAG, data, at, end)
        return at + 1

    def _check_repeat(self, data: Bytes, start: int, end: int, count: int) -> None:
        if count >= _MOST_COMPARED:
            self.is_plain = False
        for index in range(count if self.is_plain else 0):
            size = self._names[2 * index + 1]
            if size == end - start and memory.equals(
                data, self._names[2 * index], data, start, end
            ):
                self.is_plain = False

    def _check_prefix(self, data: Bytes, start: int, end: int) -> None:
        if attributes.starts_with(data, start, end, b"xmlns", False):
            self.is_plain = False
        elif self._last_local_start > start and self.is_plain:
            is_bound = self._prefixes.find(data, start, end) is not None
            self.is_plain = is_bound and not self._prefixes.may_clash

    def _read_value(self, data: Bytes, at: int, end: int) -> int:
        """Return the offset after the equals sign and the quoted value, or `end`."""
        at = xml_chars.skip_space(data, at, end)
        if at < end:
            if data[at] != ord("="):
                raise self._reporter.unexpected(faults.BAD_TAG, data, at, end)
            at = xml_chars.skip_space(data, at + 1, end)
        if at == end:
            return end
        quote = data[at]
        if quote != ord('"') and quote != ord("'"):
            raise self._reporter.unexpected(faults.BAD_TAG, data, at, end)
        at = memory.find_xml_value_stop(data, at + 1, end)
        while at < end and data[at] != quote:
            at = memory.find_xml_value_stop(data, self._skip_in_value(data, at, end), end)
        return min(at + 1, end)

    def _skip_in_value(self, data: Bytes, at: int, end: int) -> int:
        if data[at] == ord("&"):
            after = self._references.skip_plain(data, at, end)
        elif data[at] == ord("<"):
            raise self._reporter.unexpected(faults.BAD_TAG, data, at, end)
        elif data[at] in b"\"'":
            after = at + 1
        else:
            after = xml_chars.skip_non_ascii(data, at, end)
        if after == at:
            self.is_plain = False
            return at + 1
        return after
