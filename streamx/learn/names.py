"""Naming a field after what the page calls it."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile
from math import log2
from statistics import fmean

from streamx.content.vocabulary import HEADINGS, words_in
from streamx.learn.alignment import Slot, link_start
from streamx.learn.boxes import Box
from streamx.learn.column import Column
from streamx.learn.formats import is_price, lead_of, suggest_formats
from streamx.learn.labels import COLONS
from streamx.learn.selector_candidates import Rank

_EMPTY_WORDS = {
    "item", "items", "card", "list", "cell", "row", "col", "wrap", "wrapper", "inner", "outer",
    "box", "container", "block", "field", "value", "val", "js", "link", "info", "meta", "txt",
    "data", "span", "div", "module", "styles", "style", "main", "group", "details",
    "text", "body", "bd", "amount", "entry", "post", "single",
}  # fmt: skip
_BY_TAG = {
    **dict.fromkeys(HEADINGS, "title"),
    "time": "date", "address": "address", "blockquote": "quote", "dt": "term",
    "dd": "description", "del": "old_price", "s": "old_price", "figcaption": "caption",
    "title": "page_title",
}  # fmt: skip
_ICON = re.compile(r"(?:fa|bi|icon|ico|glyphicon|mdi)-(?!solid|regular|fw)([a-z-]+)")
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
    main_link = max((c for c in columns if c.attribute == "href"), key=_link_weight, default=None)
    texts = _text_names([column for column in columns if not column.is_link], root, main_link)
    names: dict[str, None] = {}
    for column in columns:
        name = "url" if column is main_link else texts.get(column) or _link_name(column, texts)
        numbered = (f"{name}_{n}" if n > 1 else name for n in range(1, len(columns) + 2))
        names[next(each for each in numbered if each not in names)] = None
    return list(names)


def _text_names(columns: list[Column], root: Slot, main_link: Column | None) -> dict[Column, str]:
    headings = _headings(root.boxes[0])
    held = Counter(slot for column in columns for slot in column.slot.lineage())
    names = {}
    for column in columns:
        own = [slot for slot in column.slot.lineage() if slot is column.slot or held[slot] == 1]
        is_title = main_link is not None and main_link.slot in own
        given = _given_names(column, [slot for slot in own if slot is not root], root, headings)
        names[column] = next(filter(None, given), "") or _by_appearance(column, is_title)
    first = next((c for c, name in names.items() if name not in ("date", "number", "year")), None)
    is_untitled = len(names) > 1 and {"title", "name"}.isdisjoint(names.values())
    if first is not None and is_untitled and names[first] == "text":
        names[first] = "title"
    for one, other in pairwise(columns):  # `$19<sup>99</sup>`
        is_raised = other.slot.parent is one.slot and other.slot.tag in ("sup", "small")
        if is_raised and all(re.fullmatch(r"\d\d", sample) for sample in other.samples):
            names[one], names[other] = f"{names[one]}_whole", f"{names[one]}_hundredths"
    return names


def _headings(first: Box) -> list[str]:
    """Return the texts of the row that heads the records, if one has as many cells as they."""
    rows = [first.previous] if first.previous else []
    table = first.parent and first.parent.parent
    if first.tag == "tr" and table:
        every_row = (row for part in table.children for row in part.children)
        rows = list(takewhile(lambda row: row is not first, every_row))
    for row in reversed(rows):
        is_alike = row.tag == first.tag and len(row.children) == len(first.children) > 1
        is_plain = all(cell.size < 60 and len(cell.texts) < 3 for cell in row.children)
        if is_alike and is_plain and not any(b.is_advert or b.has_advert_label for b in row.walk()):
            return [cell.text for cell in row.children]
    return []


def _link_weight(column: Column) -> tuple[bool, int, int]:
    """Rank a column of links as the record's main link."""
    is_heading = any(slot.tag in HEADINGS for slot in column.slot.lineage())
    size = fmean(box.size for box in column.slot.boxes)
    return is_heading, round(log2(len(set(column.samples)))), int(log2(size + 1))


def _link_name(column: Column, texts: dict[Column, str]) -> str:
    if column.attribute != "href":
        return "images" if column.is_list else "image"
    around = list(column.slot.lineage())[:2]
    named = (name for slot in around for text, name in texts.items() if text.slot is slot)
    return f"{next(named, None) or _name_from_classes(column.slot, frozenset()) or 'link'}_url"


def _given_names(column: Column, own: list[Slot], root: Slot, headings: list[str]) -> Iterator[str]:
    """Yield the names that the page suggests for the column, best first. Some are empty.

    `own` has the column's slot, and the enclosing slots that hold no other text.
    """
    if not column.attribute and any(slot.tag == "h1" for slot in own):
        yield "title"
    if column.attribute.startswith("data-"):
        yield _slug(column.attribute.removeprefix("data-"))
    yield _slug(column.label) or _slug(_word_beside(column.slot))
    lead = lead_of(column.samples)
    if lead and lead[-1] in COLONS:
        yield _slug(lead)
    if lead.lower().endswith("by"):
        yield "author"
    if column.cut:
        return
    if headings and own and own[-1].parent is root and (row := own[-1].boxes[0].parent):
        yield _slug("".join(headings[row.children.index(own[-1].boxes[0]) :][:1]))
    for slot in own:
        if not slot.boxes[0].element.namespace.endswith("/xhtml"):
            yield "_".join(words_in(slot.tag.rpartition(":")[2]))
        name = _name_from_classes(slot, root.boxes[0].words)
        is_plural = not column.is_list or name.endswith("s") or not name[-1:].islower()
        yield name if is_plural else re.sub(r"(?<=[^aeiou])y$", "ie", name) + "s"
        yield _BY_TAG.get(slot.tag, "")
    icons = (m.word for child in column.slot.children[:1] for m in child.candidates)
    yield from (_slug(match[1]) for word in icons if (match := _ICON.fullmatch(word)))
    if own and any(other is not own[0] and other.tag == "a" for other in _siblings(own[0])):
        name = _slug(link_start(own[0].boxes[0]))
        yield name if len(name) > 2 and name not in _EMPTY_WORDS else ""


def _word_beside(slot: Slot) -> str:
    """Return the `votes` of `<b>12</b><span>votes</span>`."""
    others = [other for other in _siblings(slot) if other is not slot]
    if len(others) != 1 or len(slot.boxes) < 3 or others[0].tag in ("a", "button"):
        return ""
    texts = {box.text for box in others[0].boxes}
    is_counted = all(box.text[:1].isdigit() for box in slot.boxes)
    is_unit = len(texts) == 1 and len(others[0].members) == len(slot.members)
    return texts.pop() if is_counted and is_unit and others[0].boxes[0].size > 2 else ""


def _siblings(slot: Slot) -> list[Slot]:
    return slot.parent.children if slot.parent else []


def _name_from_classes(slot: Slot, record_words: frozenset[str]) -> str:
    shared = {
        candidate
        for other in _siblings(slot)
        if other is not slot
        for candidate in other.candidates
    }
    for candidate in sorted(slot.candidates, key=lambda candidate: candidate in shared):
        words = (
            words_in(candidate.word.strip("_").split("__")[-1])
            if candidate.rank < Rank.LAYOUT
            else ()
        )
        telling = [w for w in words if len(w) > 1 and w not in _EMPTY_WORDS | record_words]
        name = "_".join(telling[-3:])
        name = _SPELLED_OUT.get(name, name)
        if (len(name) > 2 and re.search("[aeiouy]", name)) or not name.isascii() or name == "id":
            return name
    return ""


def _by_appearance(column: Column, is_title: bool) -> str:
    samples = column.samples
    if sum(map(is_price, samples)) > len(samples) / 2:
        return "price"
    last = next(suggest_formats(samples, ""))[-1:]
    conversions = {name for each in last for name in ([each] if isinstance(each, str) else each)}
    if conversions & {"date", "datetime"}:
        return "date"
    if all(re.fullmatch(r"\(?(?:1[89]|20)\d\d\)?", sample) for sample in samples):
        return "year"
    if conversions & {"int", "num"}:
        words = max((re.sub(r"[\d.,]", "", sample) for sample in samples), key=len)
        return "percent" if "%" in words else _slug(words) or "number"
    if column.attribute:
        return _slug(column.attribute)
    if is_title:
        return "title"
    if column.holds_records:
        return "items"
    if column.is_list and column.slot.tag in ("a", "span"):
        return "tags"
    return "description" if sum(map(len, samples)) > 60 * len(samples) else "text"


def _slug(text: str) -> str:
    slug = "_".join(re.findall(r"[^\W_]+", text.lower())[:5])[:40]
    is_year = len(slug) == 4  # A year may head a column.
    return slug if any(map(str.isalpha, slug)) or is_year else ""
