"""Splitting a text that holds several values into a column for each."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from streamx import BLOCK_TAGS
from streamx.learn.boxes import Box
from streamx.learn.column import Column
from streamx.learn.formats import literal
from streamx.learn.labels import LABEL

_SEPARATORS = (" | ", " \N{MIDDLE DOT} ", " \N{BULLET} ", " / ", "\N{FULLWIDTH VERTICAL LINE}")
_INNER_LABEL = re.compile(r"(?<=\s)[^\W\d]{1,8}\N{FULLWIDTH COLON}")


def labelled_pieces(column: Column) -> Iterator[Column]:
    """Cut up a text such as `Author: Lu Xun Year: 1923`, whose values have no elements."""
    boxes = column.slot.boxes
    if not any(box.own_text for box in boxes) or max(box.size for box in boxes) > 1000:
        return
    if not column.is_own_text and any(c.tag in BLOCK_TAGS for box in boxes for c in box.children):
        return
    found = (dict.fromkeys(_labels_in(box, column.is_own_text)) for box in boxes)
    counts = Counter(label for labels in found for label in labels)
    labels = [label for label, count in counts.items() if count > 1 or len(boxes) == 1]
    if len(labels) < 2 or len(labels) < len(counts) / 2 or len(labels) > 30:
        return
    if sum(counts[label] for label in labels) < 1.5 * len(boxes):
        return  # A title may begin with `Video:`.
    if not all(text.startswith(tuple(labels)) for text in column.samples):
        yield replace(column.cut_by(f"^(.*?) ?(?:{'|'.join(map(literal, labels))}|$)"), label="")
    for label in labels:
        others = "|".join(literal(other) for other in labels if other != label)
        longer = (o.removesuffix(label) for o in labels if o != label and o.endswith(label))
        guards = "".join(f"(?<!{literal(start)})" for start in longer)
        pattern = f"{guards}{literal(label)} ?(.*?)[ |,;]*(?:{others}|$)"
        yield replace(column.cut_by(pattern), label=label)


def _labels_in(box: Box, is_own_text: bool) -> Iterator[str]:
    for text in box.lines if is_own_text else box.texts:
        for part in re.split(r" [|;] |[;,] ", text):
            if (match := LABEL.match(part)) and match[0].isprintable():
                yield match[0]
                yield from _INNER_LABEL.findall(part, match.end())


def separated_pieces(column: Column) -> Iterator[Column]:
    """Cut up a text such as `Lisbon | 3 May`, if each has the same number of parts."""
    if column.is_list or len(column.values) < 3:
        return
    for separator in _SEPARATORS:
        counts = {text.count(separator) for text in column.samples}
        if len(counts) == 1 and 0 < (count := counts.pop()) < 8:
            for index in range(count + 1):
                values = {
                    record: [part]
                    for record, [text] in column.values.items()
                    if (part := text.split(separator)[index].strip())
                }
                cut = {"split": {"on": separator, "index": index}}
                yield replace(column, values=values, cut=cut)
            return


def lines_of(column: Column) -> Iterator[Column]:
    """Yield a list column of the lines between `<br>` tags, if all records have equally many."""
    slot = column.slot
    if slot.is_in_list or not any(child.tag == "br" for child in slot.children):
        return
    if not column.is_own_text and any(child.size for box in slot.boxes for child in box.children):
        return
    values = {record: box.lines for record, [box] in slot.members.items() if box.lines}
    counts = set(map(len, values.values()))
    if len(counts) == 1 and counts != {1}:
        yield replace(column, values=values, is_own_text=True, is_list=True)
