"""Scoring the lists on the pages, to find the one that the pages are about."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass, replace
from itertools import compress
from math import sqrt
from random import Random

from streamx.content.vocabulary import HEADINGS
from streamx.learn.alignment import Slot
from streamx.learn.boxes import Box, wrap_run
from streamx.learn.column import Column
from streamx.learn.lists import Listing
from streamx.learn.selector_candidates import CandidateIndex
from streamx.learn.values import find_columns

_MOST_ALIGNED = 300
_MOST_LISTINGS = 25
_PROSE_TAGS = ("p", "pre", "blockquote", "figure", "code", "em", "i")


@dataclass
class Alignment:
    """Aligned records and their columns. If `listing` is None, each page is one record."""

    listing: Listing | None
    root: Slot
    columns: list[Column]
    score: float = 0

    @property
    def wanted(self) -> list[Column]:
        return [column for column in self.columns if column.is_wanted]


def list_alignments(
    listings: Iterable[Listing], roots: list[Box], index: CandidateIndex, shown: Set[Box]
) -> list[Alignment]:
    """Return the likeliest lists, best first.

    `shown` has the boxes that show example values. If any list has one, only such lists count.
    """
    listings = list(listings)
    listings = [each for each in listings if not shown.isdisjoint(each.boxes)] or listings
    pages_with = Counter(text for root in roots for text in set(root.texts))

    def estimated_score(listing: Listing) -> float:
        texts = {text for box in listing.starts for text in box.texts}
        size = sum(_weight(text) / pages_with[text] ** 3 for text in texts)
        growth = listing.size / sum(box.size for box in listing.starts)
        return size * growth * _position_weight(listing, roots) * min(len(listing.starts), 8)

    likeliest = sorted(listings, key=estimated_score, reverse=True)[:_MOST_LISTINGS]
    alignments = [_without_outliers(_align(listing, index), index) for listing in likeliest]
    for alignment in alignments:
        alignment.score = _score(alignment, roots)
    return sorted(alignments, key=lambda alignment: -alignment.score)


def is_in_navigation(box: Box, roots: list[Box]) -> bool:
    """Whether the box is inside navigation. A wrapper of most of the page does not count as
    navigation, even with a class such as `has-sidebar`.
    """
    most = 0.6 * roots[box.page].size
    return any(
        each.is_navigation and (each.size < most or each.tag in ("nav", "footer"))
        for each in (box, *box.ancestors())
    )


def _align(listing: Listing, index: CandidateIndex) -> Alignment:
    chosen = _sampled_indexes(len(listing.starts))
    records = [listing.starts[at] for at in chosen]
    if listing.runs is not None:
        records = [
            wrap_run(box.parent, listing.runs[at], index)
            for at, box in zip(chosen, records, strict=True)
            if box.parent
        ]
    root = Slot({at: [box] for at, box in zip(chosen, records, strict=True)})
    return Alignment(listing, root, find_columns(root))


def _sampled_indexes(count: int) -> list[int]:
    """Choose the records to align. The choice is random, as a stride might hit only odd rows."""
    if count <= _MOST_ALIGNED:
        return list(range(count))
    return sorted({0, *Random(0).sample(range(count), _MOST_ALIGNED)})


def _without_outliers(alignment: Alignment, index: CandidateIndex) -> Alignment:
    """Leave out the headings, totals and advertisements that have the records' markup."""
    listing = alignment.listing
    assert listing is not None
    outliers = set(_outliers(alignment, listing.starts))
    if not outliers or 2 * len(outliers) >= len(alignment.root.members):
        return alignment
    is_kept = [at not in outliers for at in range(len(listing.starts))]
    runs = listing.runs and list(compress(listing.runs, is_kept))
    starts = list(compress(listing.starts, is_kept))
    ends = [*listing.ends, *(listing.starts[at] for at in outliers)]
    return _align(replace(listing, starts=starts, runs=runs, ends=ends), index)


def _outliers(alignment: Alignment, starts: list[Box]) -> Iterator[int]:
    looks = Counter(box.candidates[:1] for box in starts)
    records = alignment.root.members
    usual = [c for c in alignment.wanted if len(c.values) >= 0.7 * len(records)]
    copies = Counter(box.text for [box] in records.values())
    widths = Counter(len(box.children) for [box] in records.values())
    for record, [box] in records.items():
        held = sum(record in column.values for column in usual)
        is_copy = copies[box.text] > 1 and 2 * len(copies) > len(records)
        is_odd_row = _is_spanned(box) and 2 * widths[len(box.children)] < len(records)
        is_empty = 2 * held < len(usual) or (is_copy and held < len(usual))
        is_other = 2 * held == len(usual) > 0 and 2 * looks[starts[record].candidates[:1]] < len(
            starts
        )
        if is_empty or is_other or is_odd_row or _is_heading(box, record, usual):
            yield record


def _is_heading(box: Box, record: int, usual: list[Column]) -> bool:
    """Whether it is a heading row: a first row with words where the others have numbers."""
    if box.previous is not None or not box.children:
        return False
    figures = [
        column
        for column in usual
        if not column.attribute and sum(map(has_digit, column.samples)) > 0.7 * len(column.samples)
    ]
    is_worded = bool(figures) and all(record in column.values for column in figures)
    return all(c.tag == "th" for c in box.children) or (is_worded and not has_digit(box.text))


def _is_spanned(row: Box) -> bool:
    return any("colspan" in cell.attributes for cell in row.children)


def has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _weight(text: str) -> float:
    """Weigh a value. Many short values outweigh one long one, and bytes are fair to Chinese."""
    return sqrt(min(len(text.encode()), 100))


def _position_weight(listing: Listing, roots: list[Box]) -> float:
    first = listing.starts[0]
    is_advert = any(box.is_advert for box in first.ancestors()) and not first.is_classified
    return 0.1 if is_advert or is_in_navigation(first, roots) else 1


def _score(alignment: Alignment, roots: list[Box]) -> float:
    """Score a list by how much text it has that the other pages lack. Return 0 for a non-list."""
    listing, records = alignment.listing, alignment.root.members
    assert listing is not None
    usual = [c for c in alignment.wanted if len(c.values) >= max(2, len(records) / 2)]
    texts = [column for column in usual if not column.attribute and not column.is_list]
    per_page = len(listing.starts) / len({box.page for box in listing.starts})
    if len(records) < 2 or not texts or (len(usual) == 1 and not _is_item(alignment.root)):
        return 0
    position_weight = _position_weight(listing, roots)
    if (len(texts) < 2 and (per_page < 3 or position_weight < 1)) or _is_prose(
        listing, any(c.label for c in texts)
    ):
        return 0
    pages_with = defaultdict(set)
    for [box] in records.values():
        pages_with[box.text].add(box.page)
    total = 0.0
    for column in alignment.wanted:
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
    rare = (c for c in alignment.wanted if c not in usual and not c.attribute)
    fill = 1 - sum(len(c.values) for c in rare) / sum(len(c.values) for c in alignment.wanted)
    return total * fill * position_weight * (1 if len(texts) > 1 else 0.5)


def _is_item(records: Slot) -> bool:
    """Whether these elements can be records even though each has only one text."""
    is_short = all(box.size < 80 for box in records.boxes)
    return records.tag in ("li", "tr") or (is_short and bool(records.candidates))


def _is_prose(listing: Listing, is_labelled: bool) -> bool:
    """Whether the listing is only an article's paragraphs, or the links within them."""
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
