"""Finding the columns that hold a user's example values."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from streamx.content.vocabulary import HEADINGS
from streamx.learn.alignment import Slot
from streamx.learn.boxes import Box, collapsed
from streamx.learn.choosing import Alignment
from streamx.learn.column import Column
from streamx.learn.errors import LearnError
from streamx.learn.field_selectors import FieldSelectors
from streamx.learn.fields import Field, field_for
from streamx.learn.formats import is_price, lead_of, literal, unit_of

_ABSENT = "is on none of the pages. Copy the value as a page shows it"
_APART = "is on a page, but is no field of the records found. Give whole values, all of one record"


class _Hit(NamedTuple):
    closeness: int
    record: int
    column: Column


def normalised(text: str) -> str:
    """Normalise case, quotes, width and white space, so that typed text equals copied text."""
    text = re.sub("[\u2018\u2019]", "'", re.sub("[\u201c\u201d]", '"', text))
    return collapsed(unicodedata.normalize("NFKC", text)).casefold()


def boxes_showing(values: Iterable[str], roots: list[Box]) -> set[Box]:
    """Return the boxes whose text holds one of the values."""
    wanted = [normalised(value) for value in values]
    found = set()
    pending = list(roots)
    while pending:
        box = pending.pop()
        text = normalised(box.text)
        if any(value in text for value in wanted):
            found.add(box)
            pending += box.children
    return found


def fields_by_examples(
    alignments: list[Alignment], examples: Mapping[str, str], roots: list[Box], needs_list: bool
) -> tuple[Alignment, dict[str, Field], dict[str, Field]]:
    """Return the alignment that holds the examples, its fields, and its `context` fields."""
    found = [(alignment, _fields(alignment, examples)) for alignment in alignments]
    of_page = next((fields for alignment, fields in found if alignment.listing is None), {})
    choices = []
    for alignment, fields in found:
        context = {
            name: _as_context(each)
            for name, each in of_page.items()
            if fields and name not in fields and _is_before(each.column, alignment)
        }
        if alignment.listing or not needs_list:
            choices.append((alignment, fields, context))

    def merit(choice: tuple[Alignment, dict[str, Field], dict[str, Field]]) -> tuple[int, ...]:
        alignment, fields, context = choice
        lists = sum(
            each.column.slot.is_in_list for each in fields.values() if not alignment.listing
        )
        parts = sum(_is_part(each.column) for each in fields.values())
        is_outweighed = len(context) > len(fields)
        return len(fields) + len(context), not is_outweighed, -lists, -parts

    best = max(choices, key=merit, default=None)
    for name, value in examples.items():
        if best is None or name not in best[1] | best[2]:
            cause = _APART if boxes_showing([value], roots) else _ABSENT
            raise LearnError(f"The example {name}={value!r} {cause}.")
    assert best is not None
    return best


def _fields(alignment: Alignment, examples: Mapping[str, str]) -> dict[str, Field]:
    selectors = FieldSelectors(alignment.root)
    columns = _columns(alignment, examples)
    return {name: each for name, c in columns.items() if (each := field_for(c, selectors))}


def _as_context(found: Field) -> Field:
    """Make a field into a `context` field.

    For a heading, select all its similar siblings, so that each record gets the latest one.
    """
    column = replace(found.column, is_list=False)
    slot = column.slot
    if slot.parent is None or slot.tag not in HEADINGS:
        return replace(found, column=column)
    headings = {
        page: [
            c
            for box in boxes
            for c in box.children
            if (c.tag, c.candidates) == (slot.tag, slot.boxes[0].candidates)
        ]
        for page, boxes in slot.parent.members.items()
    }
    every = replace(
        column, slot=Slot({p: boxes for p, boxes in headings.items() if boxes}, slot.parent)
    )
    return field_for(every, FieldSelectors(list(slot.lineage())[-1])) or replace(
        found, column=column
    )


def _is_part(column: Column) -> bool:
    return column.cut is not None and not column.label and "regexp" in column.cut


def _is_before(column: Column, alignment: Alignment) -> bool:
    """Whether it ends before the first record begins, as a rule's `context` must."""
    if alignment.listing is None:
        return False
    first = alignment.listing.starts[0]
    earlier: set[Box] = set()
    for box in (first, *first.ancestors()):
        earlier.update(box.parent.children[: box.parent.children.index(box)] if box.parent else ())
    return any(not earlier.isdisjoint((box, *box.ancestors())) for box in column.slot.boxes)


def _columns(alignment: Alignment, examples: Mapping[str, str]) -> dict[str, Column]:
    """Return the column of each example that is found. Prefer values from the same record."""
    hits = {name: list(_hits(alignment, value)) for name, value in examples.items()}
    records = [{hit.record for hit in found} for found in hits.values()]
    chosen: dict[str, Column] = {}
    for name, found in hits.items():

        def merit(hit: _Hit) -> tuple[object, ...]:
            column = hit.column
            together = sum(hit.record in each for each in records)
            is_new = column not in chosen.values()
            depth = column.slot.boxes[0].depth
            return hit.closeness, together, is_new, column.is_wanted, not column.attribute, depth

        if found:
            chosen[name] = _as_wanted(max(found, key=merit).column)
    return chosen


def _as_wanted(column: Column) -> Column:
    """Make the column single-valued if only a few records have more than one match."""
    several = sum(len(values) > 1 for values in column.values.values())
    is_single = column.slot.is_in_list and several < len(column.values) / 5
    return replace(column, is_list=False) if is_single else column


def _hits(alignment: Alignment, value: str) -> Iterator[_Hit]:
    wanted = normalised(value)
    for column in alignment.columns:
        lead = normalised(lead_of(column.samples))
        is_figure = all(map(is_price, column.samples)) or unit_of(column.samples) is not None
        for record, texts in column.values.items():
            for text in map(normalised, texts):
                is_same = wanted in (text, text.removeprefix(lead).strip())
                if is_same or (is_figure and _is_same_number(wanted, text)):
                    yield _Hit(2, record, column)
                elif column.is_link and "://" in wanted and wanted.endswith(text.lstrip(".")):
                    yield _Hit(1, record, column)
        if not column.cut and not column.attribute and (part := _part(column, value)):
            yield part


def _is_same_number(wanted: str, text: str) -> bool:
    figure = re.search(r"\d[\d,]*(?:\.\d+)?", text)
    if not figure or not re.fullmatch(r"\d[\d,]*(?:\.\d+)?", wanted):
        return False
    return float(wanted.replace(",", "")) == float(figure[0].replace(",", ""))


def _part(column: Column, value: str) -> _Hit | None:
    """Find the value within a text, between words that the other records have too."""
    value = collapsed(value)
    for record, texts in column.values.items():
        before, found, after = texts[0].partition(value)
        if not found or not (before or after) or len(texts[0]) > 300:
            continue
        if re.search(r"[A-Za-z\d]{2}", before[-1:] + value[0] + " " + value[-1] + after[:1]):
            continue
        start = re.search(r"(?:[^\W\d]+|[^\w\s]+)? ?$", before)
        end = re.match(r" ?(?:[^\W\d]+|[^\w\s]+)?", after)
        assert start and end
        if (before and not start[0]) or (after and not end[0]):
            continue
        pattern = f"{literal(start[0]) or '^'}(.+?){literal(end[0]) or '$'}"
        part = column.cut_by(pattern)
        if part.values.get(record, [""])[0] == value and len(part.values) >= 0.8 * len(
            column.values
        ):
            return _Hit(0, record, part)
    return None
