"""The HTML standard's tokenizer, over runs of bytes.

A token is a span of the input. Text comes in pieces as it arrives; any other token waits until it
is whole, and is never scanned from its start again. Parse errors are `diagnostics`' job.

https://html.spec.whatwg.org/multipage/parsing.html#tokenization
"""

from __future__ import annotations

from streamx.core.base import memory
from streamx.core.base.memory import Bytes
from streamx.core.base.words import WordTable
from streamx.core.syntax import attributes, forms, names, tags, text, tokens
from streamx.core.syntax.attributes import AttributeScanner
from streamx.core.syntax.rawtext import RawScanner

_NOTHING = -1
_LONGEST_RESCAN = 64
_INDEXED = 1024  # Bytes whose `<` are found in one go.
_LOWER_CASE = 0x2020202020202020
_IDS = names.IDS
_known = WordTable(names.IDS)


class Tokenizer:
    """`next` returns the kind of token, and leaves the rest of it in these fields."""

    def __init__(self) -> None:
        self.raw = RawScanner()
        self.scanner = AttributeScanner()
        self._angle_block = memory.new_block()
        self._angles = memory.resize_offsets(self._angle_block, _INDEXED + 4)
        self._next_angle = 0
        self.set_up()

    def set_up(self) -> None:
        self.data = memory.pointer(b"")
        self.limit = 0
        self.final = False
        self.position = 0
        self.state = tokens.DATA_STATE

        self.begin = 0  # The token's first byte.
        self.start = self.end = 0  # Its text or data; of a tag, all after the name.
        self.form = forms.LITERAL
        self.name = tags.UNKNOWN
        self.label = ""  # The name of an unknown tag.
        self._forget_angles()

        self.raw.start(b"", False)
        # An unfinished token, in offsets from `position` so that the input can slide.
        self._awaited = _NOTHING
        self._searched = self._resume = self._name_length = 0

    def set_input(self, data: Bytes, limit: int, final: bool) -> None:
        self.data = data
        self.limit = limit
        self.final = final
        self._forget_angles()

    def go_back(self, position: int) -> None:
        """Return to an offset that was reached in the data state."""
        self.position = position
        self.state = tokens.DATA_STATE
        self._awaited = _NOTHING
        self._resume = 0
        self._forget_angles()

    def repeat_start_tag(self, begin: int, name: int, start: int, end: int) -> None:
        """Make an earlier tag the current token."""
        if name == tags.UNKNOWN:
            self._read_label(begin + 1)
        self.begin = begin
        self.name = name
        self._emit(tokens.START_TAG, start, end, end + 1, forms.ATTRIBUTE)

    # The offsets of `<` are listed ahead. The processor can then start on the next tag while it is
    # still searching for the end of this one.

    def find_angle(self, start: int) -> int:
        """Return the offset of the next `<`, or `limit`. `start` may never decrease."""
        angle = self._angles[self._next_angle]
        return angle if angle >= start else self._find_later_angle(start)

    def pass_angle(self) -> None:
        """The `<` that was just found will not be asked for again."""
        self._next_angle += 1

    def _find_later_angle(self, start: int) -> int:
        while self._angles[self._next_angle] != _NOTHING:
            if self._angles[self._next_angle] >= start:
                return self._angles[self._next_angle]
            self._next_angle += 1
        count = self._next_angle = 0
        while not count and start < self.limit:
            end = min(start + _INDEXED, self.limit)
            count = memory.find_all(self.data, ord("<"), start, end, self._angles)
            start = end
        if not count:
            self._angles[0] = self.limit
        self._angles[max(count, 1)] = _NOTHING
        return self._angles[0]

    def _forget_angles(self) -> None:
        self._next_angle = 0
        self._angles[0] = _NOTHING

    def switch_to(self, state: int, end_tag: bytes) -> None:
        self.state = state
        self.raw.start(end_tag, state == tokens.SCRIPT_STATE)

    def fork(self) -> Tokenizer:
        """Return a tokenizer in the same state, for a copy of the input from `position` on."""
        fork = Tokenizer()
        fork.switch_to(self.state, self.raw.name)
        fork.raw.escape = self.raw.escape
        return fork

    def open_cdata(self, allowed: bool) -> None:
        """Answer `CDATA_AHEAD`: outside foreign content the section is a comment."""
        self.state = tokens.CDATA_STATE if allowed else tokens.BOGUS_COMMENT_STATE
        if allowed:
            self.position += len(b"<![CDATA[")

    def next(self) -> int:
        begin = self.begin = self.position
        if self._awaited != _NOTHING and not self._awaited_has_come():
            return tokens.NEED_MORE
        if begin == self.limit:
            return tokens.END_OF_FILE if self.final else tokens.NEED_MORE
        if self.state != tokens.DATA_STATE:
            return self._next_in_other_state(begin)
        angle = self.find_angle(begin)
        if angle <= begin and angle + 1 < self.limit:
            byte = self.data[angle + 1]
            is_end = byte == ord("/") and angle + 2 < self.limit
            if is_letter(self.data[angle + 1 + is_end]):
                kind = self._tag(angle + 1 + is_end, tokens.END_TAG if is_end else tokens.START_TAG)
                if kind != tokens.NEED_MORE:
                    self.pass_angle()
                return kind
            if is_end:
                return self._nameless_end_tag(begin + 2)
            if byte == ord("!"):
                return self._declaration(begin + 2)
            if byte == ord("?"):
                return self._instruction(begin + 2)
        return self._text(begin, angle)

    def _wait_for(self, byte: int, resume: int) -> int:
        """Stop until `byte` comes, and then scan on from `resume`."""
        self._awaited = byte
        self._searched = self.limit - self.begin
        self._resume = resume - self.begin
        return tokens.NEED_MORE

    def _awaited_has_come(self) -> bool:
        found = memory.find_byte(self.data, self._awaited, self.begin + self._searched, self.limit)
        if found == self.limit and not self.final:
            self._searched = self.limit - self.begin
            return False
        self._awaited = _NOTHING
        return True

    def _emit(self, kind: int, start: int, end: int, after: int, form: int) -> int:
        self.start = start
        self.end = end
        self.position = after
        self.form = form
        self._resume = 0
        return kind

    def _text(self, begin: int, at: int) -> int:
        """`at` is the offset of the first `<`."""
        data = self.data
        while at + 1 < self.limit:
            byte = data[at + 1]
            if is_letter(byte) or byte in b"!?" or (byte == ord("/") and at + 2 < self.limit):
                return self._emit(tokens.TEXT, begin, at, at, forms.DATA)
            if byte == ord("/"):
                break
            at = memory.find_byte(data, ord("<"), at + 1, self.limit)
        return self._text_so_far(at, forms.DATA)

    def _text_so_far(self, end: int, form: int) -> int:
        """Emit the text that more input cannot change; what lies past `end` is undecided."""
        end = self.limit if self.final else text.safe_cut(self.data, self.begin, end, form)
        if end > self.begin:
            return self._emit(tokens.TEXT, self.begin, end, end, form)
        if self.limit - self.begin > _LONGEST_RESCAN:
            return self._wait_for(ord(">"), self.begin)
        return tokens.NEED_MORE

    def _next_in_other_state(self, begin: int) -> int:
        if self.state == tokens.BOGUS_COMMENT_STATE:
            return self._bogus_comment(begin + 2)
        if self.state == tokens.CDATA_STATE:
            return self._cdata(begin)
        form = forms.RCDATA if self.state == tokens.RCDATA_STATE else forms.RAW
        if self.state == tokens.PLAINTEXT_STATE:
            return self._text_so_far(self.limit, form)
        end = self.raw.scan(self.data, begin, self.limit, self.final)
        if not self.raw.found:
            return self._text_so_far(end, form)
        self.state = tokens.DATA_STATE
        if end == begin:
            return self._tag(begin + 2, tokens.END_TAG)
        return self._emit(tokens.TEXT, begin, end, end, form)

    def _cdata(self, begin: int) -> int:
        at = memory.find_byte(self.data, ord("]"), begin, self.limit)
        while at + 3 <= self.limit:
            if self._is_at(at, b"]]>"):
                self.state = tokens.DATA_STATE
                kind = tokens.TEXT if at > begin else tokens.IGNORED
                return self._emit(kind, begin, at, at + 3, forms.CDATA)
            at = memory.find_byte(self.data, ord("]"), at + 1, self.limit)
        # The last character waits, so that `]]>` is in one token with some of its text.
        return self._text_so_far(max(at - 1, begin), forms.CDATA)

    def _nameless_end_tag(self, at: int) -> int:
        if self.data[at] == ord(">"):
            return self._emit(tokens.IGNORED, at, at, at + 1, forms.LITERAL)
        return self._bogus_comment(at)

    def _tag(self, name_start: int, kind: int) -> int:
        data = self.data
        if self._resume:
            name_end = name_start + self._name_length
            at = self.begin + self._resume
        else:
            at = name_end = self.read_name(name_start)
            if at < self.limit and data[at] == ord(">"):
                return self._emit(kind, at, at, at + 1, forms.ATTRIBUTE)
        at = self.scanner.find_tag_end(data, at, self.limit)
        if at < self.limit:
            return self._emit(kind, name_end, at, at + 1, forms.ATTRIBUTE)
        if self.final:
            return self._emit(tokens.IGNORED, name_end, at, at, forms.ATTRIBUTE)
        self._name_length = name_end - name_start
        in_quotes = self.scanner.quote != 0 and self.scanner.value_end == at
        resume = self.scanner.name_start if name_end < at else self.begin
        return self._wait_for(self.scanner.quote if in_quotes else ord(">"), resume)

    def read_name(self, start: int) -> int:
        """Set `name`, and `label` if the name is unknown. Return the offset after it."""
        if start + 8 < self.limit:
            word = memory.packed(self.data, start, start + 8)
            at = start + memory.count_letters(word)
            at += ord("1") <= self.data[at] <= ord("6")
            if at - start <= 8 and self.data[at] in b"> \n/":
                word = memory.first_bytes(word | _LOWER_CASE, at - start)
                self.name = _known.number_of(word)
                if self.name != tags.UNKNOWN:
                    return at
        return self._read_label(start)

    def _read_label(self, start: int) -> int:
        at = attributes.find_name_end(self.data, start, self.limit)
        self.label = attributes.read_name(self.data, start, at, forms.ATTRIBUTE)
        self.name = _IDS.get(self.label, 0)
        return at

    def _declaration(self, at: int) -> int:
        if self._is_at(at, b"--"):
            return self._comment(at + 2)
        if self._is_at(at, b"[CDATA["):
            return tokens.CDATA_AHEAD
        if attributes.starts_with(self.data, at, self.limit, b"doctype", True):
            return self._up_to_bracket(tokens.DOCTYPE, at + len(b"doctype"), forms.RAW)
        undecided = self.limit - at < len(b"doctype") and not self.final
        if undecided and memory.find_byte(self.data, ord(">"), at, self.limit) == self.limit:
            return tokens.NEED_MORE
        return self._bogus_comment(at)

    def _comment(self, start: int) -> int:
        data = self.data
        at = memory.find_byte(data, ord(">"), max(start, self.begin + self._resume), self.limit)
        while at < self.limit:
            # The opening dashes may serve as closing ones too: `<!-->`.
            if data[at - 1] == ord("-") and data[at - 2] == ord("-"):
                return self._emit(tokens.COMMENT, start, max(start, at - 2), at + 1, forms.RAW)
            if at - 3 >= start and self._is_at(at - 3, b"--!"):
                return self._emit(tokens.COMMENT, start, at - 3, at + 1, forms.RAW)
            at = memory.find_byte(data, ord(">"), at + 1, self.limit)
        if not self.final:
            return self._wait_for(ord(">"), at)
        end = at
        if at - 3 >= start and self._is_at(at - 3, b"--!"):
            end -= 3
        while end > max(start, at - 2) and data[end - 1] == ord("-"):
            end -= 1
        return self._emit(tokens.COMMENT, start, end, at, forms.RAW)

    def _bogus_comment(self, start: int) -> int:
        kind = self._up_to_bracket(tokens.COMMENT, start, forms.RAW)
        if kind != tokens.NEED_MORE:
            self.state = tokens.DATA_STATE
        return kind

    def _up_to_bracket(self, kind: int, start: int, form: int) -> int:
        end = memory.find_byte(self.data, ord(">"), start, self.limit)
        if end == self.limit and not self.final:
            return self._wait_for(ord(">"), self.begin)
        return self._emit(kind, start, end, min(end + 1, self.limit), form)

    def _instruction(self, start: int) -> int:
        # https://html.spec.whatwg.org/multipage/parsing.html#processing-instruction-open-state
        if self._bogus_comment(start - 1) == tokens.NEED_MORE:
            return tokens.NEED_MORE
        at = find_target_end(self.data, start, self.end)
        if at < self.limit and not is_target(self.data, start, at):
            return tokens.COMMENT
        if self.end == self.limit:
            return tokens.IGNORED
        end = self.end - 1 if self.data[self.end - 1] == ord("?") else self.end
        return self._emit(tokens.PROCESSING_INSTRUCTION, start, end, self.position, forms.NEWLINES)

    def _is_at(self, at: int, word: bytes) -> bool:
        return attributes.starts_with(self.data, at, self.limit, word, False)

    def tag_name(self) -> str:
        return self.label if self.name == tags.UNKNOWN else names.NAMES[self.name]

    def is_self_closing(self) -> bool:
        return self.scanner.closes_itself(self.data, self.start, self.end)

    def attributes(self) -> dict[str, str]:
        return attributes.read_attributes(self.data, self.start, self.end, forms.ATTRIBUTE)

    def attribute(self, name: bytes) -> str | None:
        if self.scanner.find(self.data, self.start, self.end, name, True):
            return self.scanner.value(self.data, forms.ATTRIBUTE)
        return None


def find_target_end(data: Bytes, start: int, end: int) -> int:
    """Return the offset after the letters that a processing instruction's target may have."""
    if start < end and (is_letter(data[start]) or data[start] == ord("_")):
        while start < end and (text.is_alphanumeric(data[start]) or data[start] in b"-_"):
            start += 1
    return start


def is_target(data: Bytes, start: int, end: int) -> bool:
    if start == end or data[end] not in b" \n\t\r\f?>":
        return False
    return memory.to_bytes(data, start, end).lower() not in (b"xml", b"xml-stylesheet")


def is_letter(byte: int) -> bool:
    return ord("a") <= byte | 0x20 <= ord("z")
