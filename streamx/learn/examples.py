"""Finding the columns that hold a user's example values."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from streamx.learn.boxes import Box, collapsed
from streamx.learn.choosing import Template
from streamx.learn.columns import Column
from streamx.learn.formats import is_price, lead_of, literal, unit_of


class _Hit(NamedTuple):
    closeness: int
    record: int
    column: Column


def folded(text: str) -> str:
    """Return the text as it compares, however it was typed or copied."""
    text = re.sub("[\u2018\u2019]", "'", re.sub("[\u201c\u201d]", '"', text))
    return collapsed(unicodedata.normalize("NFKC", text)).casefold()


def is_on_a_page(value: str, roots: list[Box]) -> bool:
    return any(folded(value) in folded(root.text) for root in roots)


def match_examples(template: Template, examples: Mapping[str, str]) -> dict[str, Column]:
    """Return the column of each example that it has. Values in one record count for more."""
    hits = {name: list(_hits(template, value)) for name, value in examples.items()}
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
            chosen[name] = max(found, key=merit).column
    return chosen


def _hits(template: Template, value: str) -> Iterator[_Hit]:
    wanted = folded(value)
    for column in template.columns:
        lead = folded(lead_of(column.samples))
        is_figure = all(map(is_price, column.samples)) or unit_of(column.samples) is not None
        for record, texts in column.values.items():
            for text in map(folded, texts):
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
        values = {
            at: found_parts
            for at, each in column.values.items()
            if (found_parts := [match[1] for text in each if (match := re.search(pattern, text))])
        }
        if values.get(record, [""])[0] == value and len(values) >= 0.8 * len(column.values):
            return _Hit(0, record, replace(column, values=values, cut={"regexp": pattern}))
    return None
