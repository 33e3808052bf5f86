"""The `learn` call: it finds the records, writes their rules, and tests those on the samples."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import PurePath
from typing import TYPE_CHECKING, Any, Literal, Unpack

import streamx
from streamx.learn import choosing, detail
from streamx.learn.attribute_records import find_attribute_records
from streamx.learn.boxes import Box
from streamx.learn.choosing import Alignment
from streamx.learn.errors import LearnError
from streamx.learn.examples import boxes_showing, fields_by_examples
from streamx.learn.fields import MOST_FIELDS, Field, by_path, named_fields, rules_of, suggest_for
from streamx.learn.lists import find_listings
from streamx.learn.record_selectors import end_selector, record_selector
from streamx.learn.sample import MOST_PAGES, Sample
from streamx.learn.selector_candidates import CandidateIndex
from streamx.learn.writing import rules_as_yaml, shortened

if TYPE_CHECKING:
    from streamx.core.base.options import Keywords
    from streamx.core.source.chunks import Source

Kind = Literal["list", "detail"]


@dataclass(frozen=True)
class Learned:
    """The result of `learn`.

    `rules` is a dict for `extract_all` or `compile_rules`. `records` is what those rules extract
    from the sample pages, and `notes` says where they fall short on those pages.

    >>> from streamx.learn import learn
    >>> learned = learn(["<ul><li>Assam<li>Sencha<li>Oolong</ul>"])
    >>> learned.records
    [{'text': 'Assam'}, {'text': 'Sencha'}, {'text': 'Oolong'}]
    """

    rules: dict[str, Any]
    records: list[dict[str, Any]]
    notes: list[str]

    @property
    def kind(self) -> Kind:
        """`"list"` if a page holds many records, and `"detail"` if each page is one record.

        >>> from streamx.learn import learn
        >>> learn(["<ul><li>Assam<li>Sencha<li>Oolong</ul>"]).kind
        'list'
        """
        return "list" if "each" in self.rules else "detail"

    @property
    def yaml(self) -> str:
        """The rules as the text of a rule file.

        >>> from streamx.learn import learn
        >>> learn(["<ul><li>Assam<li>Sencha<li>Oolong</ul>"]).yaml.splitlines()[:2]
        ['version: 1', 'each: ul > li']
        """
        return rules_as_yaml(self.rules, self.records)


def learn(
    pages: Iterable[Source | Sample],
    examples: Mapping[str, str] | None = None,
    *,
    kind: Kind | None = None,
    **options: Unpack[Keywords],
) -> Learned:
    """Learn extraction rules from sample pages. Raise `LearnError` if they hold no records.

    `pages` is a list of sources or `Sample`s, of which the first 20 are read. `examples` maps the
    name of each field that you want to a value that a page shows; without it, all fields are
    learned. `kind` is `"list"` for many records on a page or `"detail"` for one, and is guessed by
    default. `options` are those of `streamx.parse`.

    >>> from streamx.learn import learn
    >>> page = "<ul><li><b>Assam</b> <i>$4.50</i><li><b>Sencha</b> <i>$6.00</i></ul>"
    >>> learn([page], {"tea": "Assam", "cost": "4.50"}).records
    [{'tea': 'Assam', 'cost': 4.5}, {'tea': 'Sencha', 'cost': 6.0}]
    """
    _check_call(pages, examples or {}, kind)
    read = (p if isinstance(p, Sample) else Sample(p, **options) for p in islice(pages, MOST_PAGES))
    samples = list({sample.markup: sample for sample in read}.values())
    if not samples:
        raise LearnError("There is no page to learn from.")
    elements = [sample.root() for sample in samples]
    index = CandidateIndex(elements)
    roots = [Box(element, None, at, index) for at, element in enumerate(elements)]
    if kind != "detail" and (found := find_attribute_records(roots, examples or {})):
        each, fields = found
        start = {"version": 1, "each": each}
        rules, pages_records = _with_formats(start, fields, {}, samples, _language(elements))
        return Learned(rules, [*chain(*pages_records)], [*_notes(samples, pages_records)])
    alignments = _alignments(roots, index, kind, examples or {})
    if examples:
        alignment, fields, context = fields_by_examples(alignments, examples, roots, kind == "list")
    else:
        alignment, fields, context = *_first_with_fields(alignments, roots, kind), {}
    head: dict[str, Any] = {"version": 1}
    if listing := alignment.listing:
        head["each"] = record_selector(listing.starts, roots)
        if listing.runs:
            head["until"] = end_selector(listing.ends, listing.runs) or head["each"]
    rules, pages_records = _with_formats(head, fields, context, samples, _language(elements))
    notes = [*_notes(samples, pages_records), *([] if examples else _left_out(alignment, fields))]
    if listing and not listing.runs:
        notes += _skipped_items(listing.starts, head["each"])
    return Learned(rules, [record for records in pages_records for record in records], notes)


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


def _alignments(
    roots: list[Box], index: CandidateIndex, kind: Kind | None, examples: Mapping[str, str]
) -> list[Alignment]:
    """Return the ways to read the pages, likeliest first."""
    lists = []
    if kind != "detail":
        shown = boxes_showing(examples.values(), roots)
        lists = choosing.list_alignments(find_listings(roots), roots, index, shown)
        lists = [alignment for alignment in lists if alignment.score or examples]
    if not examples and (kind == "list" or len(roots) == 1):
        return lists
    page = detail.page_alignment(roots)
    is_detail = detail.is_detail(page, lists[0] if lists and lists[0].score else None)
    return [page, *lists] if is_detail else [*lists, page]


def _first_with_fields(
    alignments: list[Alignment], roots: list[Box], kind: Kind | None
) -> tuple[Alignment, dict[str, Field]]:
    for alignment in alignments:
        if fields := named_fields(alignment.root, alignment.wanted):
            return alignment, fields
    if not any(root.size - sum(b.size for b in root.children if b.tag == "head") for root in roots):
        cause = "the pages have no text. If scripts fill them, save them from a browser"
    elif kind == "list":
        cause = "the pages have no list. If they have, give an example of each field"
    elif len(roots) == 1:
        cause = "" if kind else "the page has no list, and "
        cause += "a detail page needs a second, different one, or an example of each field"
    else:
        cause = "" if kind else "the pages have no list, and "
        cause += "no text differs in one place. Give pages of one template, or examples"
    raise LearnError(f"Found no records: {cause}.")


def _language(roots: list[streamx.Element]) -> str:
    """Return the pages' language tag: empty if none declares one, and `mul` if they differ."""
    declared = (root.get("lang") or root.get("xml:lang") or "" for root in roots)
    tags = {tag.strip().lower().replace("_", "-") for tag in declared} - {""}
    if len(tags) > 1:
        tags = {tag.partition("-")[0] for tag in tags}
    return "mul" if len(tags) > 1 else "".join(tags)


def _with_formats(
    head: dict[str, Any],
    fields: dict[str, Field],
    context: dict[str, Field],
    samples: list[Sample],
    language: str,
) -> tuple[dict[str, Any], list[list[dict[str, Any]]]]:
    """Give each field the first format that converts it everywhere. Return each page's records."""
    faults: list[streamx.ExtractError] = []

    def run() -> tuple[dict[str, Any], list[list[dict[str, Any]]]]:
        rules = head | ({"context": rules_of(context)} if context else {})
        rules["fields"] = rules_of(fields)
        compiled = streamx.compile_rules(rules)
        faults.clear()
        return rules, [
            list(streamx.extract_all(s.markup, compiled, on_invalid=faults.append, **s.options))
            for s in samples
        ]

    suggest_for(context | fields, [record for records in run()[1] for record in records], language)
    paths = dict(by_path(context | fields))
    while True:
        result = run()
        if not faults:
            return result
        for path in {str(fault.field) for fault in faults}:
            del paths[path].choices[0]


def _notes(samples: list[Sample], pages_records: list[list[dict[str, Any]]]) -> Iterator[str]:
    if cut := sum(sample.is_cut for sample in samples):
        yield f"{cut} of the {len(samples)} pages were read only as far as learning needs."
    if empty := sum(not any(any(r.values()) for r in records) for records in pages_records):
        yield f"The rules find nothing on {empty} of the {len(samples)} pages."


def _skipped_items(starts: list[Box], each: str) -> Iterator[str]:
    """Yield a note on siblings of the records that have their classes but were not selected."""
    names = {(box.tag, box.candidates) for box in starts}
    passed = [
        box
        for parent in dict.fromkeys(box.parent for box in starts if box.parent)
        for box in parent.children[1:]
        if box.size and (box.tag, box.candidates) in names and not box.element.matches(each)
        if not any(inner.is_advert or inner.has_advert_label for inner in box.walk())
    ]
    if passed:
        shown = shortened(" ".join(passed[0].texts), 40)
        yield f"Items that look unlike records are left out: {len(passed)}, as {shown!r}."


def _left_out(alignment: Alignment, fields: dict[str, Field]) -> Iterator[str]:
    kept = {each.column for each in fields.values()}
    lost = [column for column in alignment.wanted if column not in kept]
    if lost and len(alignment.wanted) > MOST_FIELDS:
        yield f"{len(lost)} fields beyond the limit of {MOST_FIELDS} are left out."
    elif lost:
        shown = ", ".join(repr(shortened(column.samples[0], 30)) for column in lost[:3])
        yield f"No stable selector was found for some values, such as {shown}."
