"""From columns to the fields of a rule file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from streamx.learn.alignment import Slot
from streamx.learn.column import Column
from streamx.learn.field_selectors import FieldSelectors
from streamx.learn.formats import Formats, suggest_formats
from streamx.learn.names import name_columns
from streamx.learn.selector_candidates import identifier
from streamx.learn.values import find_columns

MOST_FIELDS = 100


@dataclass
class Field:
    column: Column
    css: str
    inner: dict[str, Field] = field(default_factory=dict)  # If each match is a record.
    choices: list[Formats] = field(default_factory=lambda: [[]])  # The first one is in use.

    @property
    def rule(self) -> str | dict[str, Any]:
        rule: dict[str, Any] = {"css": self.css}
        if self.column.is_list:
            rule["many"] = True
        if formats := [*filter(None, [self.column.cut]), *self.choices[0]]:
            rule["format"] = formats if len(formats) > 1 else formats[0]
        if self.inner:
            rule["fields"] = rules_of(self.inner)
        return rule if len(rule) > 1 else self.css


def rules_of(fields: Mapping[str, Field]) -> dict[str, Any]:
    return {name: each.rule for name, each in fields.items()}


def field_for(column: Column, selectors: FieldSelectors) -> Field | None:
    """Return the column's field, or None if no selector picks out just its elements."""
    css = selectors.of(column.slot)
    if css is not None and (column.attribute or column.is_own_text):
        ending = f"::attr({identifier(column.attribute)})" if column.attribute else "::text"
        css = ending if css == ":scope" else css + ending
    if (
        css is not None
        and column.alternative
        and (alternative := field_for(column.alternative, selectors))
    ):
        css = f"{css}, {alternative.css}"
    return None if css is None else Field(column, css)


def named_fields(root: Slot, columns: Sequence[Column], may_nest: bool = True) -> dict[str, Field]:
    selectors = FieldSelectors(root)
    fullest = set(sorted(columns, key=lambda column: -len(column.values))[:MOST_FIELDS])
    found = (field_for(column, selectors) for column in columns if column in fullest)
    fields = [each for each in found if each and not _is_fragile(each, root)]
    for each in fields:
        if may_nest and each.column.holds_records:
            items = Slot({at: [box] for at, box in enumerate(each.column.slot.boxes[:200])})
            inner = named_fields(items, [c for c in find_columns(items) if c.is_wanted], False)
            each.inner = inner if len(inner) > 1 else {}
    return dict(zip(name_columns([each.column for each in fields], root), fields, strict=True))


def _is_fragile(each: Field, root: Slot) -> bool:
    """Whether it is a short text behind a long path: likely boilerplate, and hard to find again."""
    column = each.column
    is_deep = root.tag == "html" and column.slot.boxes[0].depth > 7 and each.css.count(" > ") > 3
    return is_deep and not column.label and max(map(len, column.samples)) < 200


def suggest_for(
    fields: Mapping[str, Field], records: Sequence[Mapping[str, Any]], language: str
) -> None:
    """Set each field's candidate formats, from the unformatted values in `records`."""
    for name, each in fields.items():
        lists = (r[name] if each.column.is_list else [r[name]] for r in records)
        values = [value for values in lists for value in values if value]
        if each.inner:
            suggest_for(each.inner, values, language)
        elif each.column.is_link:
            each.choices = [["url"], []]
        else:
            samples = [value.strip() for value in values]
            each.choices = list(suggest_formats(samples, name, language))


def by_path(fields: Mapping[str, Field]) -> Iterator[tuple[str, Field]]:
    """Yield each field with the name that an `ExtractError` gives it."""
    for name, each in fields.items():
        yield name, each
        yield from ((f"{name}.{path}", inner) for path, inner in by_path(each.inner))
