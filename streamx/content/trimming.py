"""Deciding which lines belong to the text.

A firm line is clearly prose. Between the first and the last firm line, a line stays unless there is
evidence against it. Before and after those, it needs evidence in its favour.
"""

import re

from streamx.content import element_kinds, page_index, phrases, sentences
from streamx.content.line_reader import Line
from streamx.core.syntax import tags

LONG = 80
_SHORTEST_POINTER = 20
_MOSTLY = 0.7
_LONGEST_TEASER = 4  # In lines.
_CLOSING_SHARE = 0.25
_MOST_CLOSING_SENTENCES = 1  # With more, the label is in the middle of the text.
_LONGEST_LABEL = 50
_LONGEST_STOCK_LABEL = 25
_LONGEST_SIGN_OFF = 250
_FEWEST_BEFORE_SIGN_OFF = 3  # In lines.
_LABEL = re.compile(r"[^:\uff1a]{1,40}[:\uff1a]")
_ADDRESS = re.compile(r"https?://|www\.|\w@\w")
_DATE = re.compile(r"\d:\d\d|(?<!\d)(?:19|20)\d\d(?!\d)")


def trim(lines: list[Line]) -> list[Line]:
    lines = _without_last_links(_without_teasers(_without_closing_part(lines)))
    kept = [line for line in lines if not _is_stray(line)]
    start = 0
    end = len(kept)
    while start < end and not is_firm(kept[start]):
        start += 1
    if start == end:
        return kept or lines
    while not is_firm(kept[end - 1]):
        end -= 1
    while start and _leads_in(kept[start - 1]):
        start -= 1
    last = end
    while last < len(kept) and _goes_on(kept[last]):
        last += 1
    while last > start + _FEWEST_BEFORE_SIGN_OFF and _is_sign_off(kept[last - 1]):
        last -= 1
    end = min(end, last)
    return kept[start:end] + without_last_labels(kept[end:last])


def without_last_labels(lines: list[Line]) -> list[Line]:
    """Drop headings and labels from the end: what they introduced has been left out."""
    end = len(lines)
    while end and _is_label(lines[end - 1]):
        end -= 1
    return lines[:end]


def is_firm(line: Line) -> bool:
    if line.block.is_heading or 2 * line.linked > line.size:
        return False
    if line.block.is_ingredient:
        return True
    if line.block.is_in_flow:
        return line.size >= LONG or sentences.is_sentence(line.text)
    return line.size >= LONG and sentences.is_sentence(line.text)


def _is_stray(line: Line) -> bool:
    """Whether the line is left out even in the middle of the text."""
    block = line.block
    if _is_stock_line(line):
        return True
    if block.is_verbatim:
        return False
    if block.is_in_flow:
        return not block.is_heading and block.tag_id != tags.LI and _is_pointer(line)
    if block.kind == element_kinds.INSET or _is_link(line):
        return True
    if block.is_heading or block.tag_id in (tags.LI, tags.DT):
        return False
    return block.kind == element_kinds.DOUBTFUL and not sentences.is_sentence(line.text)


def _is_stock_line(line: Line) -> bool:
    """Whether it starts like a caption or a pointer, as with "Photo:" and "Read also:"."""
    if line.size >= _LONGEST_SIGN_OFF or line.text.find(":", 0, _LONGEST_STOCK_LABEL) < 0:
        return False
    if line.block.keeps_space or line.block.tag_id in (tags.TR, tags.LI):
        return False
    if line.linked and phrases.POINTER.match(line.text):
        return True
    return phrases.CAPTION.match(line.text) is not None


def _leads_in(line: Line) -> bool:
    if line.block.is_heading or line.block.is_verbatim:
        return not _is_link(line)
    is_dateline = line.block.tag_id != tags.LI and _DATE.search(line.text) is not None
    return not is_dateline and _goes_on(line)


def _goes_on(line: Line) -> bool:
    block = line.block
    if block.is_heading or block.keeps_space:
        return not _is_link(line)
    if _is_link(line):
        return block.is_in_flow and _ADDRESS.search(line.text) is not None
    if block.is_verbatim or block.is_in_flow:
        return True
    is_item = block.is_in_list or block.tag_id in (tags.LI, tags.DT, tags.DD)
    return block.kind == element_kinds.PLAIN and (is_item or sentences.is_sentence(line.text))


def _without_closing_part(lines: list[Line]) -> list[Line]:
    """Drop a label such as "Related articles" and all after it, if that is little of the text."""
    room = 0.0
    for line in lines:
        room += _CLOSING_SHARE * line.size
    at = end = len(lines)
    passed = 0
    while at > 1 and room > 0 and passed <= _MOST_CLOSING_SENTENCES:
        at -= 1
        line = lines[at]
        room -= line.size - line.linked
        if line.size >= _LONGEST_LABEL:
            passed += line.block.is_in_flow and not line.linked
        elif not line.block.is_verbatim and phrases.CLOSING_LABEL.fullmatch(line.text):
            end = at
    return lines[:end]


def _is_sign_off(line: Line) -> bool:
    if line.size >= _LONGEST_SIGN_OFF or line.block.is_verbatim:
        return False
    text = line.text.lower()
    for phrase in phrases.SIGN_OFFS:
        if phrase in text:
            return True
    return phrases.COLOPHON.match(text) is not None


def _without_teasers(lines: list[Line]) -> list[Line]:
    """Drop the linked headlines of other pages, each with a few lines, from after the text."""
    at = end = len(lines)
    count = 0
    while at:
        line = lines[at - 1]
        if line.block.is_in_flow:
            break
        at -= 1
        if _is_link(line) and line.size >= _SHORTEST_POINTER and not line.block.is_verbatim:
            count += 1
            end = at
    are_teasers = count > 2 and len(lines) - end <= _LONGEST_TEASER * count
    return lines[:end] if are_teasers and at else lines


def _without_last_links(lines: list[Line]) -> list[Line]:
    """Drop a list of further reading from the end. It often has some words around each link."""
    end = len(lines)
    size = linked = 0
    while end:
        line = lines[end - 1]
        if line.block.tag_id != tags.LI or not line.linked or line.block.is_in_list:
            break
        size += line.size
        linked += line.linked
        end -= 1
    return lines[:end] if end and 3 * linked > size else lines


def _is_label(line: Line) -> bool:
    return line.block.is_heading or _LABEL.fullmatch(line.text) is not None


def _is_link(line: Line) -> bool:
    """An item of a list, such as an ingredient, may be a link and still belong to the text."""
    is_item = line.block.is_in_list and line.linked < _SHORTEST_POINTER
    return line.linked > _MOSTLY * line.size and not is_item


def _is_pointer(line: Line) -> bool:
    """Whether it only leads to another page, as "Read more: A headline" does."""
    unlinked = line.size - line.linked
    if line.linked < _SHORTEST_POINTER or (unlinked > 2 * LONG and not _is_link(line)):
        return False
    label = _LABEL.match(line.text)
    is_labelled = label is not None and unlinked <= page_index.size_of(label[0]) + 3
    is_bare = is_labelled or (_is_link(line) and not sentences.is_sentence(line.text))
    return is_bare and _ADDRESS.search(line.text) is None
