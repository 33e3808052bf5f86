"""References to characters and entities: checking, repairing and resolving them."""

from html.entities import html5

from streamx.core.base import memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.frontends.xml import faults, xml_chars
from streamx.core.frontends.xml.entities import DEEPEST, Entities
from streamx.core.frontends.xml.faults import Malformed
from streamx.core.frontends.xml.reporter import Reporter
from streamx.core.syntax import text


class References:
    """After `read`, `text` is what the reference stands for.

    If `is_entity` is set, that text is markup, which the caller must read in turn.
    """

    def __init__(self, reporter: Reporter, max_token: int) -> None:
        self._reporter = reporter
        self._max_token = max_token
        self.text = b""
        self.is_entity = False
        self._number = 0
        self.use(Entities(), False)

    def use(self, entities: Entities, declares_html_entities: bool) -> None:
        """Take the entities of the next document."""
        self._entities = entities
        self._texts = entities.texts
        self._sizes: dict[bytes, int] = {}
        self._declares_html_entities = declares_html_entities

    def skip_plain(self, data: Bytes, at: int, end: int) -> int:
        """Step over the reference at this `&`, if a span may hold it. Otherwise return `at`.

        Spans are decoded later by HTML's rules, so a span may hold only the references that mean
        the same in HTML.
        """
        character = text.predefined_at(data, at, end)
        if character:
            return at + text.predefined_length(character)
        after = self._read_number(data, at, end)
        is_same = xml_chars.is_allowed(self._number) and not 0x80 <= self._number <= 0x9F
        return after if is_same and after <= end else at

    def _read_number(self, data: Bytes, start: int, end: int) -> int:
        """Read a reference such as `&#10;` into `_number`, and return the offset after it.

        Return `start` if there is none, and more than `end` if the input ends too soon to tell.
        """
        if start + 2 >= end:
            is_open = start == end or (data[start] == ord("&") and data[end - 1] in b"&#")
            return end + 1 if is_open else start
        if data[start] != ord("&") or data[start + 1] != ord("#"):
            return start
        base = 16 if data[start + 2] == ord("x") else 10
        at = digits = start + 2 + (base == 16)
        number = 0
        while at < end and text.digit_value(data[at]) < base:
            number = min(number * base + text.digit_value(data[at]), 0x110000)
            at += 1
        self._number = number
        return at + 1 if at == end or (at > digits and data[at] == ord(";")) else start

    def read(self, data: Bytes, at: int, end: int, may_grow: bool) -> int:
        """Resolve the reference at this `&`, and return the offset after it.

        Return `at` if more input must come first, which needs `may_grow`.
        """
        self.is_entity = False
        after = self._read_number(data, at, end)
        if at < after <= end:
            return self._read_character(data, at, after, end, may_grow)
        if after == at:
            after = xml_chars.name_end(data, at + 1, end) + 1
        if after > end and may_grow:
            return at
        if at + 2 < after <= end and data[after - 1] == ord(";"):
            self._read_entity(data, at, after)
            return after
        self._reporter.repair(faults.BARE_AMPERSAND, at)
        self.text = b"&"
        return at + 1

    def _read_character(self, data: Bytes, at: int, after: int, end: int, may_grow: bool) -> int:
        number = self._number
        if 0xD800 <= number < 0xDC00:
            second_end = self._read_number(data, after, end)
            if second_end > end and may_grow:
                return at
            if after < second_end <= end and 0xDC00 <= self._number <= 0xDFFF:
                number = 0x10000 + ((number - 0xD800) << 10) + self._number - 0xDC00
                after = second_end
                self._reporter.repair(faults.SURROGATE_PAIR, at)
        if 0xD800 <= number <= 0xDFFF or number > 0x10FFFF:
            raise Malformed(faults.BAD_CHARACTER_NUMBER, at)
        if not xml_chars.is_allowed(number):
            self._reporter.repair(faults.CONTROL_REFERENCE, at)
        self.text = chr(number).encode()
        return after

    def _read_entity(self, data: Bytes, at: int, after: int) -> None:
        character = text.predefined_at(data, at, after)
        if character:
            self.text = chr(character).encode()
            return
        reference = memory.to_bytes(data, at, after)
        if reference in self._texts:
            if not self._reporter.nesting:  # The outermost reference counts for those inside it.
                size = self._sizes.get(reference) or self._measure(reference, at)
                read = after - self._reporter.position
                self._reporter.count_expansion(size, read, "Expanding entities")
                if size > self._max_token:
                    raise self._reporter.limit_error("token", "An entity's text")
            self.text = self._texts[reference]
            self.is_entity = True
            return
        if reference in self._entities.system_ids:
            raise Malformed(faults.external_entity(self._entities.system_ids[reference]), at)
        from_html = html5.get(memory.to_str(data, at + 1, after))
        if from_html is None:
            raise Malformed(faults.undefined_entity(reference), at)
        if not self._declares_html_entities:
            self._reporter.repair(faults.html_entity(reference), at)
        self.text = from_html.encode()

    def _measure(self, reference: bytes, at: int) -> int:
        expansion = self._entities.expand(reference)
        if expansion.depth > DEEPEST:
            raise Malformed(faults.NESTED_ENTITIES, at)
        size = self._sizes[reference] = min(expansion.size, 1 << 60)
        return size

    def write_value(self, out: Buffer, data: Bytes, start: int, end: int) -> None:
        """Append an attribute's normalised value: https://www.w3.org/TR/xml/#AVNormalize"""
        at = memory.find_xml_value_stop(data, start, end)
        while at < end:
            after = at + 1
            if data[at] == ord("<"):
                raise Malformed(faults.BAD_TAG, at)
            if data[at] in b"&\t\n\r":
                out.write(data, start, at)
                start = after = self._write_replacement(out, data, at, end)
            elif data[at] not in b"\"'":
                after = self._reporter.pass_unusual(data, at, end)
            at = memory.find_xml_value_stop(data, after, end)
        out.write(data, start, end)

    def _write_replacement(self, out: Buffer, data: Bytes, at: int, end: int) -> int:
        if data[at] != ord("&"):
            # CR LF is one line end, except in an entity, where each came from a reference.
            is_pair = data[at] == ord("\r") and at + 1 < end and data[at + 1] == ord("\n")
            if self._reporter.nesting or not is_pair:
                out.write_byte(ord(" "))
            return at + 1
        after = self.read(data, at, end, False)
        replacement = self.text
        if self.is_entity:
            self._reporter.nesting += 1
            self.write_value(out, memory.pointer(replacement), 0, len(replacement))
            self._reporter.nesting -= 1
        else:
            out.write_bytes(replacement)
        if out.size > self._max_token:
            raise self._reporter.limit_error("token", "A tag")
        return after
