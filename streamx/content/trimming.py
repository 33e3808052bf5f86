"""Deciding which lines belong to the text.

Between its first and last firm line, a line stays unless there is evidence against it. Beyond them
it needs evidence in its favour.
"""

import re
from itertools import takewhile

from streamx.content.lines import Line
from streamx.content.markup import DOUBTFUL, INSET, PLAIN, size_of
from streamx.content.vocabulary import HEADINGS

LONG = 80
_SHORTEST_POINTER = 20
_MOSTLY = 0.7
_LONGEST_TEASER = 4  # In lines.
_SENTENCE_END = re.compile(r"[.!?…。\uff01\uff1f\uff1b।؟](?:\W{0,3}|(?:\[\d+\])+)$")
_LABEL = re.compile(r"[^:\uff1a]{1,40}[:\uff1a]")
_ADDRESS = re.compile(r"https?://|www\.|\w@\w")
_DATE = re.compile(r"\d:\d\d|(?<!\d)(?:19|20)\d\d(?!\d)")


def trim(lines: list[Line]) -> list[Line]:
    lines = _without_last_links(_without_teasers(lines))
    kept = [line for line in lines if not _is_stray(line)]
    start = next((at for at, line in enumerate(kept) if is_firm(line)), None)
    if start is None:
        return kept or lines
    end = next(at for at in range(len(kept), 0, -1) if is_firm(kept[at - 1]))
    before = list(takewhile(_leads_in, reversed(kept[:start])))
    after = list(takewhile(_goes_on, kept[end:]))
    return before[::-1] + kept[start:end] + without_last_labels(after)


def without_last_labels(lines: list[Line]) -> list[Line]:
    """Leave out the headings of what has been left out."""
    end = len(lines)
    while end and (lines[end - 1].box.tag in HEADINGS or _LABEL.fullmatch(lines[end - 1].text)):
        end -= 1
    return lines[:end]


def is_firm(line: Line) -> bool:
    if line.box.tag in HEADINGS or 2 * line.linked > line.size:
        return False
    if line.box.is_in_flow:
        return line.size >= LONG or _is_sentence(line)
    return line.size >= LONG and _is_sentence(line)


def _is_stray(line: Line) -> bool:
    box = line.box
    if box.is_verbatim:
        return False
    if box.is_in_flow:
        return box.tag not in HEADINGS and box.tag != "li" and _is_pointer(line)
    if box.kind == INSET or _is_link(line):
        return True
    if box.tag in HEADINGS or box.tag in ("li", "dt"):
        return False
    return box.kind == DOUBTFUL and not _is_sentence(line)


def _leads_in(line: Line) -> bool:
    if line.box.tag in HEADINGS or line.box.is_verbatim:
        return not _is_link(line)
    is_dateline = line.box.tag != "li" and _DATE.search(line.text)
    return not is_dateline and _goes_on(line)


def _goes_on(line: Line) -> bool:
    box = line.box
    if box.tag in HEADINGS or box.keeps_space:
        return not _is_link(line)
    if _is_link(line):
        return box.is_in_flow and _ADDRESS.search(line.text) is not None
    if box.is_verbatim or box.is_in_flow:
        return True
    return box.kind == PLAIN and (box.tag in ("li", "dt", "dd") or _is_sentence(line))


def _without_teasers(lines: list[Line]) -> list[Line]:
    """After the text may come the linked headlines of other pages, each with a few lines."""
    tail = list(takewhile(lambda line: not line.box.is_in_flow, reversed(lines)))
    headlines = [
        count
        for count, line in enumerate(tail, 1)
        if _is_link(line) and line.size >= _SHORTEST_POINTER and not line.box.is_verbatim
    ]
    is_of_teasers = len(headlines) > 2 and headlines[-1] <= _LONGEST_TEASER * len(headlines)
    return lines[: -headlines[-1]] if is_of_teasers and len(tail) < len(lines) else lines


def _without_last_links(lines: list[Line]) -> list[Line]:
    """A list of further extraction often has some words around each link."""
    items = list(takewhile(lambda line: line.box.tag == "li" and line.linked, reversed(lines)))
    is_of_links = 3 * sum(item.linked for item in items) > sum(item.size for item in items)
    return lines[: -len(items)] if is_of_links and len(items) < len(lines) else lines


def _is_sentence(line: Line) -> bool:
    return _SENTENCE_END.search(line.text[-12:]) is not None


def _is_link(line: Line) -> bool:
    return line.linked > _MOSTLY * line.size


def _is_pointer(line: Line) -> bool:
    """Whether it only leads to another page, as "Read more: A headline" does."""
    if line.linked < _SHORTEST_POINTER or _ADDRESS.search(line.text):
        return False
    label = _LABEL.match(line.text)
    unlinked = line.size - line.linked
    if label is not None and unlinked <= size_of(label[0]) + 3:
        return True
    return _is_link(line) and not _is_sentence(line)
