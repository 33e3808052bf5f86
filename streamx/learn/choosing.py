"""Choosing what the pages are about: one of their lists, or the pages themselves."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from itertools import compress
from math import sqrt
from random import Random

from streamx.learn.alignment import Slot
from streamx.learn.boxes import HEADINGS, Box, wrap_run
from streamx.learn.column import Column
from streamx.learn.lists import Listing
from streamx.learn.selector_candidates import Marks
from streamx.learn.values import find_columns

_MOST_ALIGNED = 300
_MOST_LISTINGS = 25
_COMMENT_WORDS = {"comment", "comments", "review", "reviews", "replies"}
_FILING_WORDS = {"tag", "tags", "category", "categories", "author", "authors", "genre", "genres"}
_DECLARED_DETAIL = 'meta[property="og:type"]:is([content="article"], [content^="product"])'
_PROSE_TAGS = ("p", "pre", "blockquote", "figure", "code", "em", "i")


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


def list_templates(
    listings: Iterable[Listing], roots: list[Box], marks: Marks, shown: Set[Box]
) -> list[Template]:
    """Return the likeliest lists, best first. If any has a box of `shown`, only those."""
    listings = list(listings)
    listings = [each for each in listings if not shown.isdisjoint(each.boxes)] or listings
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
    return Template(None, root, find_columns(root, lambda column: _is_of_the_page(column, roots)))


def is_detail(page: Template, best_list: Template | None) -> bool:
    """Whether each page is about one thing, beside which its best list is an extra."""
    texts = [column for column in page.wanted if not column.attribute]
    if best_list is None or best_list.listing is None:
        return bool(texts)
    listing = best_list.listing
    inside = {box for part in listing.boxes for box in part.walk()}
    around = {box for start in listing.starts for box in start.ancestors()}
    within = [column for column in texts if not inside.isdisjoint(column.slot.boxes)]
    holders = [column for column in texts if not around.isdisjoint(column.slot.boxes)]
    others = [column for column in texts if column not in within and column not in holders]
    is_titled = any(
        slot.tag in ("h1", "h2")
        for c in others
        if _differs_in_words(c)
        for slot in c.slot.lineage()
    )
    are_figures = any(all(map(_has_digit, c.samples)) for c in best_list.wanted if not c.attribute)
    if len({c.label for c in within if c.label}) > 1 and (is_titled or not are_figures):
        return True  # Its rows are labels and values, and not one price list on two days.
    if _size([column for column in others if not _are_links(column)]) > listing.size:
        return True
    if any(_size([column]) > 2 * listing.size and not column.is_list for column in holders):
        return True  # It is within an article.
    is_declared = all(r.element.select_one(_DECLARED_DETAIL) is not None for r in page.root.boxes)
    prose = max((_size([c]) for c in others + holders if not _are_links(c)), default=0)
    if is_titled and is_declared and prose > 500 * len(page.root.boxes):
        return True
    is_extra = any(b.is_margin or b.words & _COMMENT_WORDS for b in listing.starts[0].ancestors())
    return is_titled and len(others) > (1 if is_extra else 4)


def _size(columns: list[Column]) -> int:
    return sum(len(text) for column in columns for text in column.samples)


def _are_links(column: Column) -> bool:
    """Whether it is of a list whose items are mostly links."""
    lists = [slot for slot in column.slot.lineage() if slot.is_list]
    items = lists[-1].boxes if lists else []
    linked = sum(box.size for item in items for box in item.walk() if box.tag == "a")
    return linked > 0.2 * sum(item.size for item in items)


def _differs_in_words(column: Column) -> bool:
    """`Page 1` and `Page 2` do not."""
    return bool(column.label) or len({re.sub(r"\d+", "", text) for text in column.samples}) > 1


def _is_of_the_page(column: Column, roots: list[Box]) -> bool:
    first = column.slot.boxes[0]
    if column.slot.tag == "title" or _is_in_margin(first, roots):
        return False
    if column.attribute == "href" and not (column.label and first.text != column.label):
        return False
    if column.attribute in ("alt", "title", "aria-label") or len(set(column.samples)) < 2:
        is_value = bool(column.label) and column.samples[0] != column.label
        is_optional = is_value and len(column.values) < len(roots) and not column.attribute
        return is_optional or column.is_tabulated
    words = {word for slot in list(column.slot.lineage())[:4] for word in slot.boxes[0].words}
    is_filed = not column.attribute and bool(column.label or words & _FILING_WORDS)
    return is_filed or not _are_links(column)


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
    strangers = set(_strangers(template, listing.starts))
    if not strangers or 2 * len(strangers) >= len(template.root.members):
        return template
    is_kept = [at not in strangers for at in range(len(listing.starts))]
    runs = listing.runs and list(compress(listing.runs, is_kept))
    starts = list(compress(listing.starts, is_kept))
    ends = [*listing.ends, *(listing.starts[at] for at in strangers)]
    return _align(replace(listing, starts=starts, runs=runs, ends=ends), marks)


def _strangers(template: Template, starts: list[Box]) -> Iterator[int]:
    looks = Counter(box.marks[:1] for box in starts)
    records = template.root.members
    usual = [c for c in template.wanted if len(c.values) >= 0.7 * len(records)]
    copies = Counter(box.text for [box] in records.values())
    widths = Counter(len(box.children) for [box] in records.values())
    for record, [box] in records.items():
        held = sum(record in column.values for column in usual)
        is_copy = copies[box.text] > 1 and 2 * len(copies) > len(records)
        is_odd_row = _is_spanned(box) and 2 * widths[len(box.children)] < len(records)
        is_empty = 2 * held < len(usual) or (is_copy and held < len(usual))
        is_other = 2 * held == len(usual) > 0 and 2 * looks[starts[record].marks[:1]] < len(starts)
        if is_empty or is_other or is_odd_row or _is_heading(box, record, usual):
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
    is_advert = any(box.is_advert for box in first.ancestors()) and not first.is_classified
    return 0.1 if is_advert or _is_in_margin(first, roots) else 1


def _score(template: Template, roots: list[Box]) -> float:
    """Return how much its fields say that the site's other pages do not; 0 if it is no list."""
    listing, records = template.listing, template.root.members
    assert listing is not None
    usual = [c for c in template.wanted if len(c.values) >= max(2, len(records) / 2)]
    texts = [column for column in usual if not column.attribute and not column.is_list]
    per_page = len(listing.starts) / len({box.page for box in listing.starts})
    if len(records) < 2 or not texts or (len(usual) == 1 and not _is_item(template.root)):
        return 0
    standing = _standing(listing, roots)
    if (len(texts) < 2 and (per_page < 3 or standing < 1)) or _is_prose(
        listing, any(c.label for c in texts)
    ):
        return 0
    pages_with = defaultdict(set)
    for [box] in records.values():
        pages_with[box.text].add(box.page)
    total = 0.0
    for column in template.wanted:
        share = (len(column.values) - 1) / (len(records) - 1)
        weight = (0.3 if column.is_list or column.attribute else 1) * min(1, 2 * share)
        copies = Counter(column.samples)
        total += weight * sum(
            _weight(text[:20] if column.attribute else text)
            / sqrt(copies[text])
            / len(pages_with[records[at][0].text]) ** 3
            for at, values in column.values.items()
            for text in values
        )
    total *= len(listing.starts) / len(records) * (1 - 1 / per_page)
    rare = (c for c in template.wanted if c not in usual and not c.attribute)
    fill = 1 - sum(len(c.values) for c in rare) / sum(len(c.values) for c in template.wanted)
    return total * fill * standing * (1 if len(texts) > 1 else 0.5)


def _is_item(records: Slot) -> bool:
    """Whether a text alone may be a record."""
    is_short = all(box.size < 80 for box in records.boxes)
    return records.tag in ("li", "tr") or (is_short and bool(records.marks))


def _is_prose(listing: Listing, is_labelled: bool) -> bool:
    """An article's paragraphs repeat, and so do the links in them, but they are no records."""
    first = listing.starts[0]
    if listing.runs is None:
        own = sum(len(box.own_text) for box in listing.starts)
        is_free = len({box.shape for box in listing.starts}) > 1 and own > 0.6 * listing.size
        parents = {box.parent for box in listing.starts if box.parent}
        is_in_text = sum(len(parent.own_text) for parent in parents) > listing.size
        return is_in_text or (first.tag == "p" and is_free and not is_labelled)
    boxes = [[part for part in run if isinstance(part, Box)] for run in listing.runs]
    if any(isinstance(part, str) and part.strip() for run in listing.runs for part in run):
        broken = sum(any(box.tag in ("br", "hr") for box in run) for run in boxes)
        return broken < len(boxes) / 2 and not (first.parent and first.parent.tag == "pre")
    is_titled = first.tag in HEADINGS or first.tag == "dt"
    return not is_titled and len(set(map(len, boxes))) > (1 if first.tag in _PROSE_TAGS else 4)
