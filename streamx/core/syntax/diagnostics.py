"""The tokenizer's parse errors, computed from each finished token if there is an `on_error`.

https://html.spec.whatwg.org/multipage/parsing.html#parse-errors
"""

import re
from collections.abc import Callable

from streamx.core.base import memory, patterns
from streamx.core.base.errors import ParseError
from streamx.core.base.memory import Bytes
from streamx.core.syntax import forms, text, tokenizer, tokens
from streamx.core.syntax.attributes import AttributeScanner
from streamx.core.syntax.doctype import DoctypeToken
from streamx.core.syntax.text import Reference
from streamx.core.syntax.tokenizer import Tokenizer

_CONTROL = patterns.lazy(rb"[\x01-\x08\x0b\x0e-\x1f\x7f]|\xc2[\x80-\x9f]")
_NONCHARACTER = patterns.lazy(
    rb"\xef\xb7[\x90-\xaf]|(?:\xef|[\xf0-\xf4][\x8f\x9f\xaf\xbf])\xbf[\xbe\xbf]"
)
_NUL = patterns.lazy(rb"\0")
_NESTED_COMMENT = patterns.lazy(rb"(?<=<!--)[^>]")

# What a byte can be the start of, as bits.
_ODD = 1  # NUL, a control character or a noncharacter.
_MARKUP = 2
_BAD_IN_NAME = 4
_BAD_IN_VALUE = 8
_KINDS = bytes(
    [
        _ODD * (byte not in b"\t\n\f\r" if byte < 0x20 else byte in b"\x7f\xc2" or byte >= 0xEF)
        | _MARKUP * (byte in b"&<")
        | _BAD_IN_NAME * (byte in b"\"'<")
        | _BAD_IN_VALUE * (byte in b"\"'<=`")
        for byte in range(256)
    ]
)


class Diagnostics:
    """Must see every token, because it counts lines and columns as it goes."""

    def __init__(self, source: Tokenizer, report: Callable[[ParseError], object]) -> None:
        self._tokenizer = source
        self._report = report
        self._scanner = AttributeScanner()
        self._reference = Reference()
        self._token = b""
        self._found: list[tuple[int, str]] = []
        self._counted = 0  # How much of the token `_line` and `_column` cover.
        self._line = self._column = 1
        self._follows_angle = False
        self._token_line = self._token_column = 1

    def check(self, kind: int, state: int) -> None:
        """Report the errors in the token just read, which began in `state`."""
        source = self._tokenizer
        self._token = memory.to_bytes(source.data, source.begin, source.position)
        self._token_line, self._token_column = self._line, self._column
        size = len(self._token)
        is_odd = _find_kind(memory.pointer(self._token), 0, size, _ODD) < size
        if is_odd:
            self._add_each(_CONTROL, 0, size, "control-character-in-input-stream")
            self._add_each(_NONCHARACTER, 0, size, "noncharacter-in-input-stream")
        if self._follows_angle:
            self._follows_angle = False
            is_end = kind == tokens.END_OF_FILE
            self._add(0, "eof-before-tag-name" if is_end else "invalid-first-character-of-tag-name")
        if kind == tokens.END_OF_FILE:
            self._check_end_of_file()
        elif state != tokens.CDATA_STATE and kind != tokens.CDATA_AHEAD:
            self._check_token(kind, source.start - source.begin, source.end - source.begin)
            if is_odd and kind != tokens.PROCESSING_INSTRUCTION:
                self._add_each(_NUL, 0, size, "unexpected-null-character")
        self._counted = 0
        if self._found:
            found, self._found = self._found, []
            for offset, code in sorted(found, key=_offset_of):
                self._count_up_to(offset)
                self._report(ParseError(code, self._line, self._column))
        self._count_up_to(size)

    def run_end(self, start: int, end: int) -> int:
        """Return the end of a text's first run: white space, or what can have one error at most."""
        data = self._tokenizer.data
        form = self._tokenizer.form
        if data[start] in b" \n\t\r\f":
            return text.skip_space(data, start, end, forms.LITERAL)
        if data[start] == ord("&") and form & forms.REFERENCES:
            reference = self._reference
            after = reference.read(data, start, end, form)
            if after > start:
                return after
            is_named = reference.number < 0 and reference.scanned < end
            return reference.scanned + (is_named and data[reference.scanned] == ord(";"))
        at = start + 1
        if data[start] == ord("<"):
            return at + (at + 1 == end and data[at] == ord("/"))
        if _find_kind(data, start, min(start + 2, end), _ODD) > start:
            return _find_kind(data, at, end, _ODD | _MARKUP)
        while data[start] >= 0xC0 and at < end and data[at] & 0xC0 == 0x80:
            at += 1
        return at

    def skip(self, columns: int) -> None:
        """Count markup that is part of no token."""
        self._column += columns

    def report_at_token(self, code: str, detail: str) -> None:
        self._report(ParseError(code, self._token_line, self._token_column, detail))

    def _count_up_to(self, offset: int) -> None:
        data = memory.pointer(self._token)
        start = self._counted
        end = min(offset, len(self._token))
        self._counted = end
        self._line += memory.count_newlines(data, start, end)
        at = end
        seen = 0
        while at > start and data[at - 1] not in b"\r\n":
            at -= 1
            seen |= data[at]
        if at > start:
            self._column = 1
        if seen < 0x80:
            self._column += end - at
        else:  # Columns are in UTF-16 code units, as browsers and editors count them.
            for character in memory.to_str(data, at, end):
                self._column += 1 if ord(character) < 0x10000 else 2

    def _add(self, offset: int, code: str) -> None:
        self._found.append((offset, code))

    def _add_each(self, pattern: re.Pattern[bytes], start: int, end: int, code: str) -> None:
        for match in pattern.finditer(self._token, start, end):
            self._add(match.start(), code)

    def _add_each_byte(self, kind: int, start: int, end: int, code: str) -> None:
        data = memory.pointer(self._token)
        at = _find_kind(data, start, end, kind)
        while at < end:
            self._add(at, code)
            at = _find_kind(data, at + 1, end, kind)

    def _check_end_of_file(self) -> None:
        source = self._tokenizer
        if source.state == tokens.CDATA_STATE:
            self._add(0, "eof-in-cdata")
        elif source.state == tokens.SCRIPT_STATE and source.raw.escape != tokens.UNESCAPED:
            self._add(0, "eof-in-script-html-comment-like-text")

    def _check_token(self, kind: int, start: int, end: int) -> None:
        if kind == tokens.TEXT:
            self._check_text(end)
        elif self._tokenizer.form == forms.ATTRIBUTE:
            self._check_tag(kind, start)
        elif kind == tokens.DOCTYPE:
            self._check_doctype(start, end)
        elif self._token.startswith(b"<!--"):
            self._check_comment(start, end)
        elif self._token.startswith(b"<?"):
            self._check_instruction(kind)
        elif self._token == b"</>":
            self._add(2, "missing-end-tag-name")
        elif self._token.startswith(b"</"):
            self._add(2, "invalid-first-character-of-tag-name")
        elif self._token.startswith(b"<![CDATA["):
            self._add(8, "cdata-in-html-content")
        else:
            self._add(2, "incorrectly-opened-comment")

    def _check_text(self, end: int) -> None:
        source = self._tokenizer
        if source.form & forms.REFERENCES:
            self._check_references(0, end, source.form)
        if source.form != forms.DATA:
            return
        data = memory.pointer(self._token)
        at = memory.find_byte(data, ord("<"), 0, end) + 1
        while at <= end:
            if at == end or (at + 1 == end and data[at] == ord("/")):
                self._follows_angle = True  # The error is at the start of the next token.
            else:
                self._add(at, "invalid-first-character-of-tag-name")
            at = memory.find_byte(data, ord("<"), at, end) + 1

    def _check_references(self, start: int, end: int, form: int) -> None:
        data = memory.pointer(self._token)
        at = memory.find_byte(data, ord("&"), start, end)
        while at < end:
            self._check_reference(at, end, form)
            at = memory.find_byte(data, ord("&"), at + 1, end)

    def _check_reference(self, at: int, end: int, form: int) -> None:
        data = memory.pointer(self._token)
        reference = self._reference
        after = reference.read(data, at, end, form)
        if after > at:
            if data[after - 1] != ord(";"):
                self._add(after, "missing-semicolon-after-character-reference")
            code = _number_error(reference.number)
            if code:
                self._add(after, code)
        elif reference.number >= 0:
            self._add(reference.scanned, "absence-of-digits-in-numeric-character-reference")
        elif (
            at + 1 < reference.scanned < end
            and data[reference.scanned] == ord(";")
            and not reference.text
        ):
            self._add(reference.scanned, "unknown-named-character-reference")

    def _check_tag(self, kind: int, start: int) -> None:
        token = self._token
        size = len(token)
        data = memory.pointer(token)
        seen: set[str] = set()
        scanner = self._scanner
        scanner.position = start
        while scanner.next(data, size):
            self._check_separator(start, scanner.name_start)
            name = scanner.name(data, forms.ATTRIBUTE)
            if name in seen:
                self._add(scanner.name_end, "duplicate-attribute")
            seen.add(name)
            self._check_attribute(scanner)
            start = scanner.position
        self._check_separator(start, scanner.position)
        if kind == tokens.IGNORED:
            self._add(size, "eof-in-tag")
        if kind == tokens.END_TAG and seen:
            self._add(size - 1, "end-tag-with-attributes")
        if kind == tokens.END_TAG and scanner.self_closing:
            self._add(size - 1, "end-tag-with-trailing-solidus")

    def _check_separator(self, start: int, end: int) -> None:
        data = memory.pointer(self._token)
        for at in range(start + 1, min(end + 1, len(self._token))):
            if data[at - 1] == ord("/") and data[at] != ord(">"):
                self._add(at, "unexpected-solidus-in-tag")

    def _check_attribute(self, scanner: AttributeScanner) -> None:
        token = self._token
        name, start, end = scanner.name_start, scanner.value_start, scanner.value_end
        if token[name] == ord("="):
            self._add(name, "unexpected-equals-sign-before-attribute-name")
        code = "unexpected-character-in-attribute-name"
        self._add_each_byte(_BAD_IN_NAME, name, scanner.name_end, code)
        self._check_references(start, end, forms.ATTRIBUTE)
        if scanner.quote:
            if end + 1 < len(token) and token[end + 1] not in b" \n\t\r\f/>":
                self._add(end + 1, "missing-whitespace-between-attributes")
        elif scanner.name_end < start == end < len(token):
            self._add(end, "missing-attribute-value")
        else:
            code = "unexpected-character-in-unquoted-attribute-value"
            self._add_each_byte(_BAD_IN_VALUE, start, end, code)

    def _check_doctype(self, start: int, end: int) -> None:
        source = self._token[start:end].decode("latin-1")  # One character a byte keeps offsets.
        for offset, code in DoctypeToken(source, end < len(self._token)).errors:
            self._add(start + offset, code)

    def _check_comment(self, start: int, end: int) -> None:
        size = len(self._token)
        closing = self._token[end:]
        self._add_each(_NESTED_COMMENT, start + 4, size, "nested-comment")
        if closing in (b">", b"->"):
            self._add(size - 1, "abrupt-closing-of-empty-comment")
        elif closing == b"--!>":
            self._add(size - 1, "incorrectly-closed-comment")
        elif closing != b"-->":
            self._add(size, "eof-in-comment")

    def _check_instruction(self, kind: int) -> None:
        token = self._token
        at = tokenizer.find_target_end(memory.pointer(token), 2, len(token))
        if kind == tokens.IGNORED:
            self._add(len(token), "eof-in-processing-instruction")
        elif kind == tokens.COMMENT and at == 2:
            self._add(at, "invalid-first-character-of-processing-instruction-target")
        elif kind == tokens.COMMENT and token[at] in b" \n\t\r\f?>":
            self._add(at, "disallowed-processing-instruction-target")
        elif kind == tokens.COMMENT:
            self._add(at, "invalid-processing-instruction-target")


def _find_kind(data: Bytes, at: int, end: int, kinds: int) -> int:
    """Return the offset of the first byte of one of these kinds, or `end`."""
    table = memory.pointer(_KINDS)
    while at < end and (not table[data[at]] & kinds or _starts_sound_character(data, at, end)):
        at += 1
    return at


def _starts_sound_character(data: Bytes, at: int, end: int) -> bool:
    """Recognise common characters, such as no-break spaces, whose first byte is `_ODD`."""
    if at + 1 == end:
        return False
    if data[at] == 0xC2:
        return data[at + 1] >= 0xA0
    return data[at] == 0xEF and data[at + 1] not in b"\xb7\xbf"


def _offset_of(error: tuple[int, str]) -> int:
    return error[0]


def _number_error(number: int) -> str:
    # https://html.spec.whatwg.org/multipage/parsing.html#numeric-character-reference-end-state
    if number < 0:
        return ""
    if number == 0:
        return "null-character-reference"
    if number > 0x10FFFF:
        return "character-reference-outside-unicode-range"
    if 0xD800 <= number <= 0xDFFF:
        return "surrogate-character-reference"
    character = chr(number).encode()
    if _NONCHARACTER.match(character):
        return "noncharacter-character-reference"
    if character == b"\r" or _CONTROL.match(character):
        return "control-character-reference"
    return ""
