"""Decodes a span of input into text: character references, newlines and NUL.

The tokenizer leaves all three alone, so text that nobody reads costs only the search for its end.
"""

from html.entities import html5

from streamx.core.base import buffer, memory
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.base.recent_strings import RecentStrings
from streamx.core.syntax import forms

_LONGEST_BARE_NAME = 6  # Of the names that need no semicolon.
_indents = RecentStrings()


class Reference:
    """The character reference at an ampersand.

    https://html.spec.whatwg.org/multipage/parsing.html#character-reference-state
    """

    def __init__(self) -> None:
        self.text = ""
        self.number = -1  # As written; -1 for a named reference.
        self.scanned = 0  # Where its name or digits end, whether or not it is a reference.

    def read(self, data: Bytes, start: int, end: int, form: int) -> int:
        """Return the offset after the reference, or `start` if the ampersand is just text."""
        if start + 1 < end and data[start + 1] == ord("#"):
            return self._read_number(data, start, end)
        self.number = -1
        self.text = ""
        at = start + 1
        while at < end and is_alphanumeric(data[at]):
            at += 1
        self.scanned = at
        if at < end and data[at] == ord(";") and self._look_up(data, start + 1, at + 1):
            return at + 1
        if form & forms.IN_ATTRIBUTE and at < end and data[at] == ord("="):
            return start  # It is a URL's parameter, even if it starts like a reference.
        at = min(at, start + 1 + _LONGEST_BARE_NAME)
        while at > start + 2:
            if self._look_up(data, start + 1, at):
                continues = at < end and (data[at] == ord("=") or is_alphanumeric(data[at]))
                return start if continues and form & forms.IN_ATTRIBUTE else at
            at -= 1
        return start

    def _look_up(self, data: Bytes, start: int, end: int) -> bool:
        self.text = html5.get(memory.to_str(data, start, end), "")
        return self.text != ""

    def _read_number(self, data: Bytes, start: int, end: int) -> int:
        digits = start + 2
        base = 10
        if digits < end and data[digits] in b"xX":
            base = 16
            digits += 1
        number = 0
        at = digits
        while at < end and digit_value(data[at]) < base:
            number = min(number * base + digit_value(data[at]), 0x110000)
            at += 1
        self.number = number
        self.scanned = at
        if at == digits:
            return start
        if number == 0 or number > 0x10FFFF or 0xD800 <= number <= 0xDFFF:
            self.text = "\ufffd"
        elif 0x80 <= number <= 0x9F:
            self.text = bytes([number]).decode("cp1252", "ignore") or chr(number)
        else:
            self.text = chr(number)
        return at + 1 if at < end and data[at] == ord(";") else at


def is_alphanumeric(byte: int) -> bool:
    return digit_value(byte) < 36


def digit_value(byte: int) -> int:
    if ord("0") <= byte <= ord("9"):
        return byte - ord("0")
    if ord("a") <= byte | 0x20 <= ord("z"):
        return (byte | 0x20) - ord("a") + 10
    return 36


def is_plain(data: Bytes, start: int, end: int, form: int) -> bool:
    """Whether the span needs no decoding."""
    if form == forms.LITERAL:
        return True
    if not form & forms.REFERENCES:  # Scripts are long, and full of ampersands.
        return memory.find_either(data, ord("\r"), 0, start, end) == end
    return memory.find_encoded(data, start, end) == end


def write_text(out: Buffer, data: Bytes, start: int, end: int, form: int) -> None:
    """Append the span's text, as UTF-8. The span must not lie in `out`."""
    reference = None
    at = start
    while at < end and form != forms.LITERAL:
        if form & forms.REFERENCES:
            at = memory.find_encoded(data, at, end)
        else:
            at = memory.find_either(data, ord("\r"), 0, at, end)
        if at == end:
            break
        byte = data[at]
        after = at + 1
        if byte == ord("&") and form & forms.REFERENCES:
            character = predefined_at(data, at, end)
            if character:  # In URLs and in XML, these are by far the most common.
                out.write(data, start, at)
                out.write_byte(character)
                start = at = at + predefined_length(character)
                continue
            if reference is None:
                reference = Reference.__new__(Reference)
            after = reference.read(data, at, end, form)
            if after == at:
                at += 1
                continue
            replacement = reference.text.encode()
        elif byte == ord("\r") and form & forms.NEWLINES:
            if after < end and data[after] == ord("\n"):
                out.write(data, start, at)
                start = at = after
                continue
            replacement = b"\n"
        elif byte == 0 and form & (forms.DROP_NUL | forms.REPLACE_NUL):
            while after < end and data[after] & 0xC0 == 0x80:  # It must not complete a character.
                after += 1
            replacement = b"\xef\xbf\xbd" * (after - at - (0 if form & forms.REPLACE_NUL else 1))
        else:
            at = after
            continue
        out.write(data, start, at)
        out.write_bytes(replacement)
        start = at = after
    out.write(data, start, end)


def predefined_at(data: Bytes, at: int, end: int) -> int:
    """Return the character of the `&amp;`, `&lt;`, `&gt;`, `&quot;` or `&apos;` here, or 0."""
    if at + 3 < end and data[at + 2] == ord("t") and data[at + 3] == ord(";"):
        return ord("<") if data[at + 1] == ord("l") else ord(">") if data[at + 1] == ord("g") else 0
    if at + 4 < end and memory.equals(memory.pointer(b"amp;"), 0, data, at + 1, at + 5):
        return ord("&")
    if at + 5 < end and memory.equals(memory.pointer(b"quot;"), 0, data, at + 1, at + 6):
        return ord('"')
    if at + 5 < end and memory.equals(memory.pointer(b"apos;"), 0, data, at + 1, at + 6):
        return ord("'")
    return 0


def predefined_length(character: int) -> int:
    """Return the length of the reference for which `predefined_at` returned `character`."""
    return 4 if character in b"<>" else 5 if character == ord("&") else 6


def read_text(data: Bytes, start: int, end: int, form: int) -> str:
    at = memory.find_encoded_or_high(data, start, end)
    if at == end:
        return memory.ascii_to_str(data, start, end)
    return _decoded(data, start, at, end, form)


def read_data(data: Bytes, start: int, end: int, form: int) -> str:
    """As `read_text`, for a text node, which is often just the indentation between two tags."""
    if end - start < 2 or data[start] != ord("\n") or data[end - 1] > ord(" "):
        return read_text(data, start, end, form)
    found = _indents.get(data, start, end)
    if found is not None:
        return found
    found = read_text(data, start, end, form)
    is_literal = memory.find_encoded(data, start, end) == end
    return _indents.add(data, start, end, found) if is_literal else found


def _decoded(data: Bytes, start: int, unusual: int, end: int, form: int) -> str:
    if is_plain(data, unusual, end, form):
        return memory.to_str(data, start, end)
    out = buffer.with_room(end - start)
    write_text(out, data, start, end, form)
    return out.to_str()


def skip_space(data: Bytes, start: int, end: int, form: int) -> int:
    """Return the offset of the first character that is not white space, or `end`."""
    while start < end:
        if data[start] in b" \n\t\r\f":
            start += 1
            continue
        after = _skip_reference_to(" \n\t\r\f", data, start, end, form)
        if after == start:
            break
        start = after
    return start


def is_blank(data: Bytes, start: int, end: int, form: int) -> bool:
    """Whether the span holds nothing but white space and NUL."""
    start = skip_space(data, start, end, form)
    while start < end and data[start] == 0:
        start = skip_space(data, start + 1, end, form)
    return start == end


def skip_newline(data: Bytes, start: int, end: int, form: int) -> int:
    """Return the offset after the newline that the span starts with, or `start`."""
    if data[start] == ord("\r") and start + 1 < end and data[start + 1] == ord("\n"):
        return start + 2
    if data[start] in b"\r\n":
        return start + 1
    return _skip_reference_to("\n", data, start, end, form)


def _skip_reference_to(characters: str, data: Bytes, start: int, end: int, form: int) -> int:
    if data[start] != ord("&") or not form & forms.REFERENCES:
        return start
    reference = Reference()
    after = reference.read(data, start, end, form)
    return after if reference.text in characters else start


def safe_cut(data: Bytes, start: int, end: int, form: int) -> int:
    """Return the last offset at which more input cannot change the text before it."""
    at = end
    if form & forms.REFERENCES:
        while at > start and (is_alphanumeric(data[at - 1]) or data[at - 1] == ord("#")):
            at -= 1
        end = at - 1 if at > start and data[at - 1] == ord("&") else end
    if end > start and data[end - 1] == ord("\r"):
        return end - 1
    at = end - 1
    while at > start and at > end - 3 and data[at] & 0xC0 == 0x80:
        at -= 1
    if at >= start and data[at] >= 0xC0:
        width = 2 if data[at] < 0xE0 else 3 if data[at] < 0xF0 else 4
        if at + width > end:
            return at
    return end
