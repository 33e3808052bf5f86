"""Removing a site's notices, such as "Share this", from a text. Only shared lines can be one."""

from collections import Counter
from itertools import groupby

from streamx import Element
from streamx.content.line_reader import Line
from streamx.content.sharing import MANY_PAGES
from streamx.content.trimming import LONG, is_firm, without_last_labels
from streamx.content.vocabulary import HEADINGS

MOST_NOTICES = 4
_MOST_PLAIN_NOTICES = 1  # Long notices that are marked up like the text itself.
_STRUCTURE = HEADINGS | {"li", "dt", "tr"}  # Every recipe has "Ingredients" and "Water".


def without_notices(lines: list[Line], pages: list[int]) -> list[Line]:
    """Return the lines that are kept. `pages` has, for each line, how many pages share it, or 0."""
    if not any(pages) or all(pages):
        return lines
    text = _ComparedLines(lines, pages)
    if text.is_version():
        return lines
    spared = text.plain if text.is_reused() else ()
    kept = [at for at in range(len(lines)) if at in spared or not text.is_notice(at)]
    end = sum(at < text.own.stop for at in kept)
    found = [lines[at] for at in kept]
    return found[:end] + without_last_labels(found[end:])


class _ComparedLines:
    def __init__(self, lines: list[Line], pages: list[int]) -> None:
        self._lines = lines
        self._pages = pages
        own = [at for at, count in enumerate(pages) if not count]
        firm = [at for at in own if is_firm(lines[at])] or own
        self.own = range(own[0], own[-1] + 1)
        self._firm = range(firm[0], firm[-1] + 1)
        markups = {_markup_of(lines[at]) for at in firm}
        lines_in = Counter(line.block.node for line in lines)
        # The shared lines that are marked up like the text's own paragraphs.
        self.plain = {
            at
            for at, line in enumerate(lines)
            if 0 < pages[at] < MANY_PAGES and _markup_of(line) in markups
            if lines_in[line.block.node] > 1 or not _is_emphasised(line)
        }

    def is_notice(self, at: int) -> bool:
        line, pages = self._lines[at], self._pages[at]
        block = line.block
        if not pages or block.tag in _STRUCTURE or block.keeps_space:
            return False
        if block.is_verbatim:
            return pages >= MANY_PAGES and at not in self.own
        return not (block.is_in_flow and at in self.own and line.size < LONG)

    def is_reused(self) -> bool:
        """Whether its shared paragraphs are real text, which stories on one subject often reuse.

        A notice that is marked up like the text comes alone, and stands before or after the text.
        """
        long = [at for at in self.plain if self._lines[at].size >= LONG]
        return (
            any(at in self._firm for at in long)
            or len(long) > _MOST_PLAIN_NOTICES
            or sum(map(self.is_notice, self.plain)) > MOST_NOTICES
        )

    def is_version(self) -> bool:
        """Whether the text is mostly shared because it updates another, or fills in a form."""
        flow = [
            (line.size, pages > 0)
            for line, pages in zip(self._lines, self._pages, strict=True)
            if line.block.is_in_flow
        ]
        sizes = [size for size, is_shared in flow if is_shared]
        if 2 * sum(sizes) <= sum(size for size, _ in flow):
            return False
        runs = sum(is_shared for is_shared, _ in groupby(is_shared for _, is_shared in flow))
        return runs > 2 or sum(size >= LONG for size in sizes) > MOST_NOTICES


def _markup_of(line: Line) -> tuple[str | None, ...]:
    around = (line.block.element, line.block.holder)
    return line.block.tag, *(each.get("class") for each in around if isinstance(each, Element))


def _is_emphasised(line: Line) -> bool:
    """Whether the line is a paragraph that is wholly inside one element, such as `em`."""
    if line.block.tag != "p":
        return False
    parts = line.block.element.find_all(recursive=False)
    return len(parts) == 1 and parts[0].text.split() == line.text.split()
