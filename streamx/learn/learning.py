"""From sample pages to rules that have been run on them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Literal, Unpack

import streamx
from streamx.learn import choosing
from streamx.learn.boxes import Box
from streamx.learn.choosing import Template
from streamx.learn.columns import Column
from streamx.learn.errors import LearnError
from streamx.learn.examples import is_on_a_page, match_examples
from streamx.learn.formats import suggest_formats
from streamx.learn.lists import find_listings
from streamx.learn.marks import Marks, identifier
from streamx.learn.names import name_columns
from streamx.learn.sample import MOST_PAGES, Sample
from streamx.learn.selectors import FieldSelectors, end_selector, record_selector
from streamx.learn.writing import rules_as_yaml

if TYPE_CHECKING:
    from streamx.base.options import Keywords
    from streamx.source.chunks import Source

Kind = Literal["list", "detail"]
Rule = dict[str, Any]

_MOST_FIELDS = 60


@dataclass(frozen=True)
class Learned:
    rules: Rule  # What `extract_all` and `compile_rules` take.
    records: list[dict[str, Any]]  # What they give on the sample pages.

    @property
    def kind(self) -> Kind:
        return "list" if "each" in self.rules else "detail"

    @property
    def yaml(self) -> str:
        return rules_as_yaml(self.rules, self.records)


def learn(
    pages: Iterable[Source | Sample],
    examples: Mapping[str, str] | None = None,
    *,
    kind: Kind | None = None,
    **options: Unpack[Keywords],
) -> Learned:
    """Return rules for pages like these, or raise `LearnError`.

    `examples` names the fields that are wanted, each with a value that a page shows.
    """
    _check_call(pages, examples or {}, kind)
    read = (p if isinstance(p, Sample) else Sample(p, **options) for p in islice(pages, MOST_PAGES))
    samples = list({sample.markup: sample for sample in read}.values())
    if not samples:
        raise LearnError("There is no page to learn from.")
    documents = [streamx.parse(sample.markup, **sample.options) for sample in samples]
    marks = Marks(documents)
    roots = [Box(_root(document), None, at, marks) for at, document in enumerate(documents)]
    templates = _templates(roots, marks, kind, bool(examples))
    template, fields = (
        _by_examples(templates, examples, roots) if examples else _unaided(templates, roots, kind)
    )
    rules: Rule = {"version": 1}
    if listing := template.listing:
        rules["each"] = record_selector(listing.starts, documents, roots)
        if listing.runs:
            rules["until"] = end_selector(listing.ends, listing.runs) or rules["each"]
    rules["fields"] = _with_formats(rules, fields, samples)
    return Learned(rules, _extract(rules, samples))


def _check_call(pages: object, examples: Mapping[str, str], kind: str | None) -> None:
    if isinstance(pages, str | bytes | PurePath | Sample) or hasattr(pages, "read"):
        raise TypeError("learn takes a list of pages. For one page, write learn([page]).")
    if kind not in (None, "list", "detail"):
        raise ValueError(f"kind is 'list', 'detail' or None, not {kind!r}.")
    for name, value in examples.items():
        if not (isinstance(name, str) and isinstance(value, str)):
            raise TypeError(f"An example is a name and a text, not {name!r} and {value!r}.")
        if not (value.strip() and name.strip() and name.isprintable() and len(name) <= 100):
            raise ValueError(f"The example {name!r}={value!r} needs a short name and a value.")


def _root(document: streamx.Document) -> streamx.Element:
    if document.root is None:
        raise LearnError("A page has no element, so there is nothing to learn from.")
    return document.root


def _templates(roots: list[Box], marks: Marks, kind: Kind | None, is_aided: bool) -> list[Template]:
    """Return the ways to read the pages, likeliest first."""
    lists = []
    if kind != "detail":
        lists = choosing.list_templates(list(find_listings(roots)), roots, marks)
        lists = [template for template in lists if template.score or is_aided]
    if kind == "list" or (len(roots) == 1 and not is_aided):
        return lists
    page = choosing.page_template(roots)
    is_detail = choosing.is_detail(page, lists[0] if lists and lists[0].score else None)
    return [page, *lists] if is_detail else [*lists, page]


def _unaided(
    templates: list[Template], roots: list[Box], kind: Kind | None
) -> tuple[Template, dict[str, tuple[Column, Rule]]]:
    for template in templates:
        selectors = FieldSelectors(template.root)
        fullest = set(sorted(template.wanted, key=lambda c: -len(c.values))[:_MOST_FIELDS])
        rules = {c: rule for c in template.wanted if c in fullest and (rule := _rule(c, selectors))}
        if template.listing is None:
            rules = {c: rule for c, rule in rules.items() if not _is_far_fetched(c, rule)}
        if rules:
            names = name_columns(list(rules), template.root)
            return template, dict(zip(names, rules.items(), strict=True))
    if not any(box.size for root in roots for box in root.children if box.tag != "head"):
        raise LearnError(
            "Found no records: the pages have no text. If scripts fill them, save them from a "
            "browser."
        )
    if len(roots) == 1 and kind != "list":
        raise LearnError(
            "Found no records: the page has no list. To learn a detail page, give two or more "
            "different ones, or an example of each field."
        )
    raise LearnError(
        "Found no records: the pages have no list, and no text that differs in one place. Give "
        "pages of one template, or an example of each field."
    )


def _is_far_fetched(column: Column, rule: Rule) -> bool:
    """A short text that only a long path reaches is a page's furniture, and seldom found again."""
    is_marked = column.label or column.slot.boxes[0].depth < 8
    return not is_marked and rule["css"].count(" > ") > 3 and max(map(len, column.samples)) < 200


def _by_examples(
    templates: list[Template], examples: Mapping[str, str], roots: list[Box]
) -> tuple[Template, dict[str, tuple[Column, Rule]]]:
    best: dict[str, tuple[Column, Rule]] = {}
    for template in templates:
        selectors = FieldSelectors(template.root)
        columns = match_examples(template, examples)
        fields = {name: (c, rule) for name, c in columns.items() if (rule := _rule(c, selectors))}
        if len(fields) == len(examples):
            return template, fields
        best = max(best, fields, key=len)
    name = next(name for name in examples if name not in best)
    if is_on_a_page(examples[name], roots):
        cause = (
            "is on a page, but not as a field of the same records as the others. Give a whole value"
        )
    else:
        cause = "is on none of the pages. Copy the value as a page shows it"
    raise LearnError(f"The example {name}={examples[name]!r} {cause}.")


def _rule(column: Column, selectors: FieldSelectors) -> Rule | None:
    css = selectors.of(column.slot)
    if css is None:
        return None
    if column.attribute or column.is_own_text:
        ending = f"::attr({identifier(column.attribute)})" if column.attribute else "::text"
        css = ending if css == ":scope" else css + ending
    rule: Rule = {"css": css}
    if column.is_list:
        rule["many"] = True
    if column.cut:
        rule["format"] = [column.cut]
    return rule


def _with_formats(
    rules: Rule, fields: dict[str, tuple[Column, Rule]], samples: list[Sample]
) -> dict[str, str | Rule]:
    """Give each field the first suggested format that converts it in every record."""
    plain = {name: rule for name, (_, rule) in fields.items()}
    records = _extract({**rules, "fields": plain}, samples)
    choices = {}
    for name, (column, _) in fields.items():
        values = (r[name] if isinstance(r[name], list) else [r[name]] for r in records)
        texts = [text.strip() for each in values for text in each if text and text.strip()]
        is_url = column.is_link
        choices[name] = [["url"], []] if is_url else list(suggest_formats(texts, name))
    while True:
        formatted = {name: _formatted(plain[name], choices[name][0]) for name in fields}
        faults: list[streamx.ExtractError] = []
        _extract({**rules, "fields": formatted}, samples, faults)
        if not faults:
            return formatted
        for name in {str(fault.field) for fault in faults}:
            del choices[name][0]


def _formatted(rule: Rule, more: list[Any]) -> str | Rule:
    formats = [*rule.get("format", ()), *more]
    if formats:
        return {**rule, "format": formats if len(formats) > 1 else formats[0]}
    return rule if len(rule) > 1 else rule["css"]


def _extract(
    rules: Rule, samples: list[Sample], faults: list[streamx.ExtractError] | None = None
) -> list[dict[str, Any]]:
    compiled = streamx.compile_rules(rules)
    on_invalid = None if faults is None else faults.append
    return [
        record
        for sample in samples
        for record in streamx.extract_all(
            sample.markup, compiled, on_invalid=on_invalid, **sample.options
        )
    ]
