"""How CommonMark classes the characters of UTF-8 text, and how text is escaped for it."""

from streamx.core.base import memory, utf8
from streamx.core.base.buffer import Buffer
from streamx.core.base.memory import Bytes
from streamx.core.layout import marks, searches
from streamx.core.syntax import text


def is_blank(byte: int) -> bool:
    """Whether an ASCII character is white space for any renderer."""
    return byte <= ord(" ") and (byte >= 0x1C or 0x09 <= byte <= 0x0D)


def class_at(data: Bytes, start: int, end: int) -> int:
    """Return the class of a span's first character."""
    if data[start] < 0x80:
        return _class_of_ascii(data[start])
    return _class_of(memory.to_str(data, start, min(start + 4, end))[:1])


def class_before(data: Bytes, end: int) -> int:
    """Return the class of the character that ends at `end`."""
    if end == 0:
        return marks.SPACE
    if data[end - 1] < 0x80:
        return _class_of_ascii(data[end - 1])
    last = memory.to_str(data, max(end - 4, 0), end)
    return _class_of(last[len(last) - 1 :])


def _class_of_ascii(byte: int) -> int:
    if text.is_alphanumeric(byte):
        return marks.WORD
    if ord(" ") < byte < 0x7F:
        return marks.PUNCTUATION
    return marks.SPACE if is_blank(byte) else marks.SYMBOL


def _class_of(character: str) -> int:
    if character.isalnum():
        return marks.WORD
    import unicodedata

    category = unicodedata.category(character)
    if category == "Zs":
        return marks.SPACE
    return marks.PUNCTUATION if category.startswith("P") else marks.SYMBOL


def character_start(data: Bytes, end: int) -> int:
    """Return the offset of the character that ends at `end`, which must not be 0."""
    start = end - 1
    while start > 0 and end - start < 4 and data[start] & 0xC0 == 0x80:
        start -= 1
    return start


def is_special_space(data: Bytes, start: int, end: int) -> bool:
    """Whether a span of white space is one space of a special width or kind, such as no-break."""
    if data[start] < 0x80 or utf8.space_size(data, start, end) != end - start:
        return False
    return data[end - 1] not in (0xA8, 0xA9) and data[start + 1] != 0x85  # These end a line.


def write_escaped(out: Buffer, data: Bytes, start: int, end: int) -> None:
    """Append text so that none of it is inline markup. Each run of white space becomes a space."""
    at = start
    while at < end:
        if is_blank(data[at]):
            out.write_byte(ord(" "))
            while at < end and is_blank(data[at]):
                at += 1
        else:
            if data[at] in b"\\`*_[]<&~#" and _may_be_markup(data, at, start, end):
                out.write_byte(ord("\\"))
            run_end = searches.find_markup(data, at + 1, end)
            run_end -= run_end < end and data[run_end - 1] == ord(" ")
            out.write(data, at, run_end)
            at = run_end


def _may_be_markup(data: Bytes, at: int, start: int, end: int) -> bool:
    """Spare the backslash in `snake_case`, `Q & A` and `C#`. What is around the span is unknown."""
    if data[at] == ord("&"):
        return may_start_reference(data, at, end)
    follows_word = at > start and text.is_alphanumeric(data[at - 1])
    if data[at] == ord("#"):  # It starts or ends a heading.
        return not follows_word
    if data[at] == ord("_"):
        return not (follows_word and at + 1 < end and text.is_alphanumeric(data[at + 1]))
    return True


def may_start_reference(data: Bytes, at: int, end: int) -> bool:
    """Whether the `&` at this offset could be read as the start of a character reference."""
    at += 1
    while at < end and (text.is_alphanumeric(data[at]) or data[at] == ord("#")):
        at += 1
    return at == end or data[at] == ord(";")


def longest_backtick_run(data: Bytes, start: int, end: int) -> int:
    longest = 0
    start = memory.find_byte(data, ord("`"), start, end)
    while start < end:
        at = start
        while at < end and data[at] == ord("`"):
            at += 1
        longest = max(longest, at - start)
        start = memory.find_byte(data, ord("`"), at, end)
    return longest
