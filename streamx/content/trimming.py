"""Deciding which lines belong to the text.

Between its first and last firm line, a line stays unless there is evidence against it. Beyond them
it needs evidence in its favour.
"""

import re
from collections.abc import Callable, Container, Iterable
from itertools import groupby, takewhile

from streamx.content.lines import Line
from streamx.content.markup import DOUBTFUL, HEADINGS, INSET, PLAIN, size_of

_LONG = 80
_SHORTEST_POINTER = 20
_MOSTLY = 0.7
_MOST_NOTICES = 4
_LONGEST_TEASER = 4  # In lines.
_SENTENCE_END = re.compile(r"[.!?…。\uff01\uff1f\uff1b।؟](?:\W{0,3}|(?:\[\d+\])+)$")
_LABEL = re.compile(r"[^:\uff1a]{1,40}[:\uff1a]")
_ADDRESS = re.compile(r"https?://|www\.|\w@\w")
_DATE = re.compile(r"\d:\d\d|(?<!\d)(?:19|20)\d\d(?!\d)")


def trim(lines: list[Line], flow: Container[object], shared: Container[str]) -> list[Line]:
    """`flow` has the holders of the text's own paragraphs, and `shared` the lines of the site."""
    if _is_version([line for line in lines if line.box.holder in flow], shared):
        shared = ()
    return _Trimmer(flow, shared).trim(_without_last_links(_without_teasers(lines, flow)))


class _Trimmer:
    def __init__(self, flow: Container[object], shared: Container[str]) -> None:
        self._flow = flow
        self._shared = shared

    def trim(self, lines: list[Line]) -> list[Line]:
        kept = [line for line in lines if not self._is_stray(line)]
        start = next((at for at, line in enumerate(kept) if self._is_firm(line)), None)
        if start is None:
            return kept or lines
        end = next(at for at in range(len(kept), 0, -1) if self._is_firm(kept[at - 1]))
        before = self._edge(self._leads_in, reversed(kept[:start]))
        after = self._edge(self._goes_on, kept[end:])
        while after and (after[-1].box.tag in HEADINGS or _LABEL.fullmatch(after[-1].text)):
            after.pop()
        return before[::-1] + kept[start:end] + after

    def _edge(self, belongs: Callable[[Line], bool], outwards: Iterable[Line]) -> list[Line]:
        """Return the lines up to the last that belongs. A shared one on the way does not end it."""
        edge: list[Line] = []
        length = 0
        for line in outwards:
            edge.append(line)
            if belongs(line):
                length = len(edge)
            elif line.text not in self._shared or line.box.holder not in self._flow:
                break
        return edge[:length]

    def _is_stray(self, line: Line) -> bool:
        box = line.box
        if box.is_verbatim:
            return False
        is_shared = line.text in self._shared
        if box.holder in self._flow:
            is_part = box.tag in HEADINGS or box.tag == "li"
            return not is_part and ((is_shared and line.size >= _LONG) or _is_pointer(line))
        if box.kind == INSET or _is_link(line):
            return True
        if box.tag in HEADINGS or box.tag in ("li", "dt"):
            return False
        return is_shared or (box.kind == DOUBTFUL and not _is_sentence(line))

    def _is_firm(self, line: Line) -> bool:
        if line.text in self._shared or line.box.tag in HEADINGS or 2 * line.linked > line.size:
            return False
        if line.box.holder in self._flow:
            return line.size >= _LONG or _is_sentence(line)
        return line.size >= _LONG and _is_sentence(line)

    def _leads_in(self, line: Line) -> bool:
        if line.box.tag in HEADINGS or line.box.is_verbatim:  # Shared or not: "Ingredients".
            return not _is_link(line)
        is_dateline = line.box.tag != "li" and _DATE.search(line.text)
        return not is_dateline and self._goes_on(line)

    def _goes_on(self, line: Line) -> bool:
        box = line.box
        if box.tag in HEADINGS or box.keeps_space:
            return not _is_link(line)
        if line.text in self._shared and box.tag not in ("li", "dt", "tr"):
            return False
        if _is_link(line):
            return box.holder in self._flow and _ADDRESS.search(line.text) is not None
        if box.is_verbatim or box.holder in self._flow:
            return True
        return box.kind == PLAIN and (box.tag in ("li", "dt", "dd") or _is_sentence(line))


def _is_version(lines: list[Line], shared: Container[str]) -> bool:
    """Whether most of a text is shared because it was updated, or fills in a form.

    A site's notices are few, and stand before and after the text.
    """
    sizes = [line.size for line in lines if line.text in shared]
    if 2 * sum(sizes) <= sum(line.size for line in lines):
        return False
    runs = sum(is_shared for is_shared, _ in groupby(line.text in shared for line in lines))
    return runs > 2 or sum(size >= _LONG for size in sizes) > _MOST_NOTICES


def _without_teasers(lines: list[Line], flow: Container[object]) -> list[Line]:
    """After the text may come the linked headlines of other pages, each with a few lines."""
    tail = list(takewhile(lambda line: line.box.holder not in flow, reversed(lines)))
    headlines = [
        count
        for count, line in enumerate(tail, 1)
        if _is_link(line) and line.size >= _SHORTEST_POINTER and not line.box.is_verbatim
    ]
    is_of_teasers = len(headlines) > 2 and headlines[-1] <= _LONGEST_TEASER * len(headlines)
    return lines[: -headlines[-1]] if is_of_teasers and len(tail) < len(lines) else lines


def _without_last_links(lines: list[Line]) -> list[Line]:
    """A list of further reading often has some words around each link."""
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
