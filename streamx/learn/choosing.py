"""Choosing what the pages are about: one of their lists, or the pages themselves."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress
from math import sqrt
from random import Random

from streamx.learn.alignment import Slot
from streamx.learn.boxes import Box, wrap_run
from streamx.learn.columns import Column, find_columns
from streamx.learn.lists import Listing
from streamx.learn.marks import Marks

_MOST_ALIGNED = 300
_MOST_LISTINGS = 25
_COMMENT_WORDS = {"comment", "comments", "review", "reviews", "replies"}


@dataclass
class Template:
    """Aligned records. Without a listing, each page is one."""

    listing: Listing | None
    root: Slot
    columns: list[Column]
    score: float = 0

    @property
    def wanted(self) -> list[Column]:
        return [column for column in self.columns if column.is_wanted]


def list_templates(listings: Sequence[Listing], roots: list[Box], marks: Marks) -> list[Template]:
    """Return the likeliest lists, best first."""
    pages_with = Counter(text for root in roots for text in set(root.texts))

    def promise(listing: Listing) -> float:
        texts = {text for box in listing.starts for text in box.texts}
        size = sum(_weight(text) / pages_with[text] ** 3 for text in texts)
        growth = listing.size / sum(box.size for box in listing.starts)
        return size * growth * _standing(listing, roots) * min(len(listing.starts), 8)

    likeliest = sorted(listings, key=promise, reverse=True)[:_MOST_LISTINGS]
    templates = [_without_strangers(_align(listing, marks), marks) for listing in likeliest]
    for template in templates:
        template.score = _score(template, roots)
    return sorted(templates, key=lambda template: -template.score)


def page_template(roots: list[Box]) -> Template:
    root = Slot({at: [box] for at, box in enumerate(roots)})
    columns = find_columns(root)
    for column in columns:
        column.is_wanted &= _is_of_the_page(column, roots)
    return Template(None, root, columns)


def is_detail(page: Template, best_list: Template | None) -> bool:
    """Whether each page is about one thing, beside which its best list is an extra."""
    texts = [column for column in page.wanted if not column.attribute]
    if best_list is None or best_list.listing is None:
        return bool(texts)
    starts = best_list.listing.starts
    listed = {box for start in starts for box in (start, *start.ancestors())}
    parents = {start.parent for start in starts}

    def is_outside(column: Column) -> bool:
        box = column.slot.boxes[0]
        if best_list.listing and best_list.listing.runs:
            return box not in listed and parents.isdisjoint(box.ancestors())
        return box not in listed and set(starts).isdisjoint(box.ancestors())

    is_described = sum(bool(c.label) for c in texts if not is_outside(c)) > 1
    outside = [c for c in texts if (is_outside(c) or is_described) and _differs_in_words(c)]
    is_titled = any(slot.tag in ("h1", "h2") for c in outside for slot in c.slot.lineage())
    if sum(len(text) for column in outside for text in column.samples) > best_list.listing.size:
        return True
    is_extra = any(box.is_margin or box.words & _COMMENT_WORDS for box in starts[0].ancestors())
    others = sum(map(is_outside, texts))
    return is_titled and (is_described or others > (1 if is_extra else 4))


def _differs_in_words(column: Column) -> bool:
    """`Page 1` and `Page 2` do not."""
    return bool(column.label) or len({re.sub(r"\d+", "", text) for text in column.samples}) > 1


def _is_of_the_page(column: Column, roots: list[Box]) -> bool:
    first = column.slot.boxes[0]
    if column.slot.tag == "title" or _is_in_margin(first, roots):
        return False
    if column.attribute == "href" and not column.label:
        return False
    if column.attribute in ("alt", "title", "aria-label") or len(set(column.samples)) < 2:
        return bool(column.label) and len(column.values) < len(roots) and not column.attribute
    lists = [slot for slot in column.slot.lineage() if slot.is_list]
    is_teaser = any(box.tag == "a" for slot in lists for box in slot.boxes[0].walk())
    return not is_teaser or column.slot.tag == "p" or max(map(len, column.samples)) < 30


def _is_in_margin(box: Box, roots: list[Box]) -> bool:
    """A wrapper of most of the page is none, though its class be `has-sidebar`."""
    most = 0.6 * roots[box.page].size
    return any(
        each.is_margin and (each.size < most or each.tag in ("nav", "footer"))
        for each in (box, *box.ancestors())
    )


def _align(listing: Listing, marks: Marks) -> Template:
    chosen = _spread(len(listing.starts))
    records = [listing.starts[at] for at in chosen]
    if listing.runs is not None:
        records = [
            wrap_run(box.parent, listing.runs[at], marks)
            for at, box in zip(chosen, records, strict=True)
            if box.parent
        ]
    root = Slot({at: [box] for at, box in zip(chosen, records, strict=True)})
    return Template(listing, root, find_columns(root))


def _spread(count: int) -> list[int]:
    """Return the numbers of some records. A fixed stride could meet only odd rows."""
    if count <= _MOST_ALIGNED:
        return list(range(count))
    return sorted({0, *Random(0).sample(range(count), _MOST_ALIGNED)})


def _without_strangers(template: Template, marks: Marks) -> Template:
    """Leave out the headings, totals and advertisements that have the records' markup."""
    listing = template.listing
    assert listing is not None
    strangers = set(_strangers(template))
    if not strangers or 2 * len(strangers) >= len(template.root.members):
        return template
    is_kept = [at not in strangers for at in range(len(listing.starts))]
    runs = listing.runs and list(compress(listing.runs, is_kept))
    starts = list(compress(listing.starts, is_kept))
    ends = [*listing.ends, *(listing.starts[at] for at in strangers)]
    return _align(replace(listing, starts=starts, runs=runs, ends=ends), marks)


def _strangers(template: Template) -> Iterator[int]:
    records = template.root.members
    usual = [c for c in template.wanted if len(c.values) >= 0.7 * len(records)]
    copies = Counter(box.text for [box] in records.values())
    widths = Counter(len(box.children) for [box] in records.values())
    for record, [box] in records.items():
        held = sum(record in column.values for column in usual)
        is_copy = copies[box.text] > 1 and 2 * len(copies) > len(records)
        is_odd_row = _is_spanned(box) and 2 * widths[len(box.children)] < len(records)
        is_empty = 2 * held < len(usual) or (is_copy and held < len(usual))
        if is_empty or is_odd_row or _is_heading(box, record, usual):
            yield record


def _is_heading(box: Box, record: int, usual: list[Column]) -> bool:
    """A first row is, if it has words wherever the others have numbers."""
    if box.previous is not None or not box.children:
        return False
    figures = [
        column
        for column in usual
        if not column.attribute and sum(map(_has_digit, column.samples)) > 0.7 * len(column.samples)
    ]
    is_worded = bool(figures) and all(record in column.values for column in figures)
    return all(c.tag == "th" for c in box.children) or (is_worded and not _has_digit(box.text))


def _is_spanned(row: Box) -> bool:
    return any("colspan" in cell.attributes for cell in row.children)


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _weight(text: str) -> float:
    """Many short values are likelier to be data than one long one. A Chinese sign says more."""
    return sqrt(min(len(text.encode()), 100))


def _standing(listing: Listing, roots: list[Box]) -> float:
    first = listing.starts[0]
    return 0.1 if _is_in_margin(first, roots) or any(b.is_advert for b in first.ancestors()) else 1


def _score(template: Template, roots: list[Box]) -> float:
    """Return how much its fields say that the site's other pages do not; 0 if it is no list."""
    listing, records = template.listing, template.root.members
    assert listing is not None
    usual = [column for column in template.wanted if 2 * len(column.values) >= len(records)]
    texts = [column for column in usual if not column.attribute and not column.is_list]
    per_page = len(listing.starts) / len({box.page for box in listing.starts})
    if not texts or (len(usual) == 1 and listing.starts[0].tag not in ("li", "tr")):
        return 0
    if per_page < 3 and len(texts) < 2:
        return 0
    pages_with = defaultdict(set)
    for [box] in records.values():
        pages_with[box.text].add(box.page)
    total = 0.0
    for column in template.wanted:
        share = len(column.values) / len(records)
        weight = (0.3 if column.is_list or column.attribute else 1) * min(1, 2 * share)
        total += weight * sum(
            _weight(text[:20] if column.attribute else text)
            / len(pages_with[records[at][0].text]) ** 3
            for at, values in column.values.items()
            for text in values
        )
    total *= len(listing.starts) / len(records) * (1 - 1 / per_page)
    return total * _standing(listing, roots) * (1 if len(texts) > 1 else 0.5)
