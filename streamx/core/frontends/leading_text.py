"""Refuses a binary file, judging by the bytes in front of its first tag.

Most input that starts with text is plainly text, and is passed here without calling `kinds`.
"""

from streamx.core.base import memory
from streamx.core.base.errors import SourceError
from streamx.core.base.memory import Bytes
from streamx.core.source import kinds
from streamx.core.syntax import attributes

_LONGEST_LEAD = kinds.LONGEST_LEAD


def check(head: bytes, is_whole: bool) -> bool:
    """Raise if `head` starts a binary file. Return False if more input is needed to tell."""
    data, size = memory.pointer(head), len(head)
    end = min(size, _LONGEST_LEAD)
    at = 0
    while at < end and (data[at] >= ord(" ") or data[at] in b"\t\n\r"):
        if data[at] == ord("<") and at + 1 < end and ord("a") <= data[at + 1] | 0x20 <= ord("z"):
            break
        at += 1
    has_controls = at < end and data[at] != ord("<")
    if not (has_controls or _may_have_signature(data, end)):
        if not _starts_like_header(data, end):
            return at < end or end == _LONGEST_LEAD or is_whole
        if size == end and memory.find_byte(data, ord("\n"), 0, end) == end:
            return is_whole  # MHTML's header would need a line break.
    description = kinds.binary_format(head, is_whole)
    if description:
        raise _not_markup(description)
    return description is not None


def _may_have_signature(data: Bytes, end: int) -> bool:
    """These are the formats in `kinds` whose signatures have no control byte."""
    return (
        attributes.starts_with(data, 0, end, b"%PDF", False)
        or attributes.starts_with(data, 0, end, b"WARC/", False)
        or attributes.starts_with(data, 0, end, b"GIF8", False)
        or attributes.starts_with(data, 0, end, b"\xff\xd8", False)
    )


def _starts_like_header(data: Bytes, end: int) -> bool:
    """Whether the first word has a colon, as in `MIME-Version: 1.0`."""
    at = 0
    while at < end and data[at] not in b" <:":
        at += 1
    return at < end and data[at] == ord(":")


def _not_markup(description: str) -> SourceError:
    if description.endswith("archive"):
        return SourceError(
            f"The input is {description}, not HTML or XML. To read its pages, pass it to "
            "streamx.extract_many, or give the command a file or URL with the format's suffix."
        )
    return SourceError(
        f"The input is {description}, not HTML or XML. If it holds a page, unpack or convert it "
        "first; to read it as it is, pass parser='html'."
    )
