"""Detail pages, where each page is one record: recognising them, and finding their fields."""

import re

from streamx.content.vocabulary import COMMENT_WORDS
from streamx.learn.alignment import Slot
from streamx.learn.boxes import Box
from streamx.learn.choosing import Alignment, has_digit, is_in_navigation
from streamx.learn.column import Column
from streamx.learn.values import find_columns

_FEEDBACK_WORDS = COMMENT_WORDS | {"review", "reviews"}
_FILING_WORDS = {"tag", "tags", "category", "categories", "author", "authors", "genre", "genres"}
_DECLARED_DETAIL = 'meta[property="og:type"]:is([content="article"], [content^="product"])'


def page_alignment(roots: list[Box]) -> Alignment:
    root = Slot({at: [box] for at, box in enumerate(roots)})
    return Alignment(None, root, find_columns(root, lambda column: _is_page_field(column, roots)))


def is_detail(page: Alignment, best_list: Alignment | None) -> bool:
    """Whether each page is about one thing, so that its best list is only an extra."""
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
    are_figures = any(all(map(has_digit, c.samples)) for c in best_list.wanted if not c.attribute)
    if len({c.label for c in within if c.label}) > 1 and (is_titled or not are_figures):
        return True  # The list's rows are the labelled properties of one thing.
    if _size([column for column in others if not _are_links(column)]) > listing.size:
        return True
    if any(_size([column]) > 2 * listing.size and not column.is_list for column in holders):
        return True  # The list is inside an article.
    is_declared = all(r.element.select_one(_DECLARED_DETAIL) is not None for r in page.root.boxes)
    prose = max((_size([c]) for c in others + holders if not _are_links(c)), default=0)
    if is_titled and is_declared and prose > 500 * len(page.root.boxes):
        return True
    is_extra = any(
        b.is_navigation or b.words & _FEEDBACK_WORDS for b in listing.starts[0].ancestors()
    )
    return is_titled and len(others) > (1 if is_extra else 4)


def _size(columns: list[Column]) -> int:
    return sum(len(text) for column in columns for text in column.samples)


def _are_links(column: Column) -> bool:
    """Whether the column belongs to a list whose items are largely links."""
    lists = [slot for slot in column.slot.lineage() if slot.is_list]
    items = lists[-1].boxes if lists else []
    linked = sum(box.size for item in items for box in item.walk() if box.tag == "a")
    return linked > 0.2 * sum(item.size for item in items)


def _differs_in_words(column: Column) -> bool:
    """Whether the values differ in more than their numbers, unlike `Page 1` and `Page 2`."""
    return bool(column.label) or len({re.sub(r"\d+", "", text) for text in column.samples}) > 1


def _is_page_field(column: Column, roots: list[Box]) -> bool:
    first = column.slot.boxes[0]
    if column.slot.tag == "title" or is_in_navigation(first, roots):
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
