"""Naming a field after what the page calls it."""

import re
from collections.abc import Iterator

from streamx.learn.alignment import Slot
from streamx.learn.boxes import HEADINGS, Box
from streamx.learn.columns import Column
from streamx.learn.formats import is_price, lead_of, suggest_formats, unit_of
from streamx.learn.marks import Rank, words_in

_EMPTY_WORDS = {
    "item", "items", "card", "list", "cell", "row", "col", "wrap", "wrapper", "inner", "outer",
    "box", "container", "block", "field", "value", "val", "js", "link", "info", "meta", "txt",
    "data", "span", "div", "module", "styles", "style", "main", "group", "details",
    "text", "body", "bd", "entry", "post", "single",
}  # fmt: skip
_BY_TAG = {
    **dict.fromkeys(HEADINGS, "title"),
    "time": "date", "address": "address", "blockquote": "quote", "cite": "source", "dt": "term",
    "dd": "description", "del": "old_price", "s": "old_price", "figcaption": "caption",
    "title": "page_title",
}  # fmt: skip
_SPELLED_OUT = {
    "desc": "description",
    "tit": "title",
    "img": "image",
    "qty": "quantity",
    "by": "author",
    "byline": "author",
    "old": "old_price",
}


def name_columns(columns: list[Column], root: Slot) -> list[str]:
    headings = table_headings(root.boxes[0])
    links = [column for column in columns if column.attribute == "href"]
    main_link = max(links, key=_link_weight, default=None)
    texts: dict[Column, str] = {}
    for column in columns:
        if not column.is_link:
            is_title = main_link is not None and column.slot is main_link.slot
            names = _names(column, root, headings)
            texts[column] = next(filter(None, names), "") or _by_looks(column, is_title)
    if "title" not in texts.values() and "name" not in texts.values():
        first = next((c for c, name in texts.items() if name not in ("date", "number")), None)
        if first is not None and texts[first] == "text" and len(texts) > 1:
            texts[first] = "title"
    names_so_far: dict[str, None] = {}
    for column in columns:
        name = "url" if column is main_link else texts.get(column) or _link_name(column, texts)
        numbered = (f"{name}_{n}" if n > 1 else name for n in range(1, len(columns) + 2))
        names_so_far[next(each for each in numbered if each not in names_so_far)] = None
    return list(names_so_far)


def table_headings(row: Box) -> list[str]:
    """Return the heading of each cell of a table's row, if its first row has them."""
    table = next((box for box in row.ancestors() if box.tag == "table"), None)
    if row.tag != "tr" or table is None:
        return []
    for first in (box for part in table.children for box in part.children if box.tag == "tr"):
        if first is row:
            break
        if len(first.children) == len(row.children):
            return [cell.text for cell in first.children]
    return []


def _link_weight(column: Column) -> tuple[bool, int, int]:
    is_heading = any(slot.tag in HEADINGS for slot in column.slot.lineage())
    return is_heading, len(set(column.samples)), sum(box.size for box in column.slot.boxes)


def _link_name(column: Column, texts: dict[Column, str]) -> str:
    if column.attribute != "href":
        return "images" if column.is_list else "image"
    around = list(column.slot.lineage())[:2]
    named = (name for text, name in texts.items() if text.slot in around)
    return f"{next(named, None) or _from_marks(column.slot, frozenset()) or 'link'}_url"


def _names(column: Column, root: Slot, headings: list[str]) -> Iterator[str]:
    if not column.attribute and any(slot.tag == "h1" for slot in column.slot.lineage()):
        yield "title"
    if column.attribute.startswith("data-"):
        yield _slug(column.attribute.removeprefix("data-"))
    yield _slug(column.label)
    lead = lead_of(column.samples)
    yield "author" if lead.lower().endswith("by") else _slug(lead) if lead[-1:] != "n" else ""
    if column.cut:
        return
    lineage = list(column.slot.lineage())[:-1]
    if lineage and headings and len(lineage[-1].boxes[0].texts) <= 1:
        cell = lineage[-1].boxes[0]
        assert cell.parent is not None
        yield _slug("".join(headings[cell.parent.children.index(cell) :][:1]))
    for slot in lineage:
        if slot is not column.slot and not column.is_list and len(slot.boxes[0].texts) > 2:
            return  # It holds other fields too.
        yield _from_marks(slot, root.boxes[0].words)
        yield _BY_TAG.get(slot.tag, "")


def _from_marks(slot: Slot, record_words: frozenset[str]) -> str:
    siblings = slot.parent.children if slot.parent else []
    shared = {mark for other in siblings if other is not slot for mark in other.marks}
    for mark in sorted(slot.marks, key=lambda mark: mark in shared):
        if mark.rank < Rank.LAYOUT:
            words = [
                w
                for w in words_in(mark.word.strip("_").split("__")[-1])
                if w not in _EMPTY_WORDS and len(w) > 1
            ]
            words = [word for word in words if word not in record_words]
            name = "_".join(words[-3:])
            name = _SPELLED_OUT.get(name, name)
            if len(name) > 2 or not name.isascii() or name == "id":
                return name
    return ""


def _by_looks(column: Column, is_title: bool) -> str:
    samples = column.samples
    if sum(map(is_price, samples)) > len(samples) / 2:
        return "price"
    if (unit := unit_of(samples)) and (name := _slug(unit[1] or unit[0])):
        return name
    best = str(next(suggest_formats(samples, "")))
    if "date" in best:
        return "date"
    if "'int'" in best or "'num'" in best:
        return "number"
    if column.attribute:
        return _slug(column.attribute)
    if is_title:
        return "title"
    if column.is_list and column.slot.tag in ("a", "span"):
        return "tags"
    return "description" if sum(map(len, samples)) > 60 * len(samples) else "text"


def _slug(text: str) -> str:
    slug = "_".join(re.findall(r"[^\W_]+", text.lower())[:5])[:40]
    return (
        slug if any(map(str.isalpha, slug)) or len(slug) == 4 else ""
    )  # A year may head a column.
