"""The values that aligned records hold: for each slot, its text and its attributes."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Any

from streamx.learn.alignment import Slot
from streamx.learn.boxes import Box
from streamx.learn.formats import is_price, literal
from streamx.learn.labels import COLONS, LABEL

_IMAGE_SOURCES = ("data-src", "data-original", "data-lazy-src", "src")
_FORMATTING = {"b", "i", "em", "strong", "mark", "u", "font", "sub", "sup", "code", "abbr", "a"}
_NO_LINK = re.compile(r"\s*(?:$|#|javascript:|data:)", re.IGNORECASE)
_SEPARATORS = (" | ", " \N{MIDDLE DOT} ", " \N{BULLET} ", " / ", "\N{FULLWIDTH VERTICAL LINE}")
_INNER_LABEL = re.compile(r"(?<=\s)[^\W\d]{1,8}\N{FULLWIDTH COLON}")


@dataclass(eq=False)
class Column:
    slot: Slot
    values: dict[int, list[str]]  # By the number of the record. None is empty.
    attribute: str = ""
    is_own_text: bool = False
    is_list: bool = False
    is_wanted: bool = True  # Others are read only if an example asks for them.
    label: str = ""
    cut: dict[str, Any] | None = None  # The format that takes the value out of a longer text.

    @property
    def samples(self) -> list[str]:
        return [value for values in self.values.values() for value in values]

    @property
    def is_link(self) -> bool:
        return self.attribute in ("href", *_IMAGE_SOURCES)


def find_columns(root: Slot, is_of_use: Callable[[Column], bool] = bool) -> list[Column]:
    """Return them in the order of the page. Of those that say the same, one is wanted."""
    columns = [column for column in _columns(root, True, True) if column.values]
    kept: list[Column] = []
    for column in sorted(columns, key=_preference):
        column.is_wanted = (
            column.is_wanted
            and _tells_something(column, len(root.members))
            and is_of_use(column)
            and not any(_repeats(column, other) for other in kept[:100])
        )
        if column.is_wanted:
            kept.append(column)
    return columns


def _preference(column: Column) -> tuple[bool, bool, bool, int]:
    is_pictured = column.attribute == "href" and not column.slot.boxes[0].size
    is_title = any(slot.tag == "h1" for slot in column.slot.lineage())
    return bool(column.attribute), not is_title, is_pictured, -len(column.values)


def _repeats(column: Column, other: Column) -> bool:
    if len(set(column.samples)) < 3 and not column.attribute:  # It may be chance.
        return column.values == other.values and len(column.samples[0]) > 10
    return all(other.values.get(record) == values for record, values in column.values.items())


def _tells_something(column: Column, record_count: int) -> bool:
    if not any(character.isalnum() for value in column.samples for character in value):
        return len(set(column.samples)) > 1 and not "".join(column.samples).isascii()  # ★★☆
    if len(set(map(tuple, column.values.values()))) > 1:
        return True
    if column.attribute or column.samples[0] == column.label or column.samples[0][-1] in COLONS:
        return False
    return len(column.values) < 0.9 * record_count  # A badge tells by being there.


def _columns(slot: Slot, is_wanted: bool, is_text_wanted: bool) -> Iterator[Column]:
    if slot.parent and (slot.boxes[0].is_control or slot.boxes[0].is_advert):
        is_wanted = False
    is_text_wanted &= is_wanted
    whole = _read(slot)
    own = _read(slot, is_own_text=True)
    has_inner_text = any(child.size for box in slot.boxes for child in box.children)
    pieces = [] if slot.is_in_list else list(_labelled_pieces(whole))
    is_whole = not has_inner_text or bool(pieces) or _is_one_value(slot, own)
    if is_whole or (own.values and not slot.is_in_list):
        text = whole if is_whole else own
        pieces = pieces or list(_separated_pieces(text)) or list(_lines(text))
        is_dated = "datetime" in slot.boxes[0].attributes
        text.is_wanted = is_text_wanted and not pieces and not is_dated
        yield text
        yield from (replace(piece, is_wanted=is_text_wanted) for piece in pieces)
    if not is_whole:
        yield replace(whole, is_wanted=False)
    is_prose = is_whole and has_inner_text and _is_prose(slot, own)
    for column in _attributes(slot, whole):
        column.is_wanted &= is_wanted
        yield column
    for child in slot.children:
        yield from _columns(child, is_wanted and not is_prose, is_text_wanted and not is_whole)


def _read(slot: Slot, attribute: str = "", is_own_text: bool = False) -> Column:
    def value_of(box: Box) -> str:
        if attribute:
            return box.attributes.get(attribute, "").strip()
        return box.own_text if is_own_text else box.text

    values = {
        record: found
        for record, boxes in slot.members.items()
        if (found := [value for box in boxes if (value := value_of(box))])
    }
    return Column(slot, values, attribute, is_own_text, slot.is_in_list, label=_label(slot))


def _label(slot: Slot) -> str:
    """A label on an element goes for the only value inside it."""
    for outer in slot.lineage():
        if outer.label:
            return outer.label
        if outer.parent is None or len(outer.parent.boxes[0].parts) > 2:
            break
    return ""


def _is_one_value(slot: Slot, own: Column) -> bool:
    """Whether the elements inside it are markup within one text, and not fields."""
    if slot.is_list:
        return not all(len(box.texts) == 1 and not box.own_text for box in slot.boxes)
    if _is_body(slot) or all(is_price(box.text) and _has_one_figure(box) for box in slot.boxes):
        return slot.parent is not None
    worded = {text for text in own.samples if any(map(str.isalnum, text))}
    if len(worded) < 2 and (not worded or len(own.values) > len(slot.members) / 2):
        return False
    if any(box.size and not box.own_text and len(box.parts) == 1 for box in slot.boxes):
        return True  # Only some have a link or the like around the text.
    inner = [child for child in slot.children if any(box.size for box in child.boxes)]
    is_styled = all(
        child.tag in _FORMATTING and not child.marks and len(child.members) < 0.8 * len(own.values)
        for child in inner
    )
    return is_styled or any(map(_has_markup_between_words, slot.boxes)) or _parts_words(slot)


def _parts_words(slot: Slot) -> bool:
    """Whether an element holds a letter or two of a word, as an initial does."""
    return any(
        isinstance(one, str) != isinstance(other, str)
        and min(map(len, pair := [_raw(one), _raw(other)])) < 3
        and re.fullmatch("[A-Za-z][a-z]", pair[0][-1] + pair[1][0]) is not None
        for box in slot.boxes
        for one, other in pairwise(box.parts)
    )


def _raw(part: Box | str) -> str:
    return part if isinstance(part, str) else part.element.text


def _has_one_figure(box: Box) -> bool:
    """`19<sup>99</sup>` has two."""
    return (
        sum(text[0].isdigit() for text in box.texts[1:])
        + any(character.isdigit() for character in box.texts[0])
        == 1
    )


def _has_markup_between_words(box: Box) -> bool:
    places = [
        at
        for at, part in enumerate(box.parts)
        if isinstance(part, str) and any(map(str.isalpha, part))
    ]
    between = box.parts[places[0] : places[-1]] if places else []
    return any(isinstance(part, Box) for part in between)


def _is_body(slot: Slot) -> bool:
    """Whether it is the text of an article: mostly paragraphs, and no title."""
    paragraphs = [child for child in slot.children if child.tag == "p" and child.is_list]
    size = sum(box.size for child in paragraphs for box in child.boxes)
    if size <= 0.6 * sum(box.size for box in slot.boxes):
        return False
    others = (child for child in slot.children if len(child.members) == len(slot.members))
    return not any(
        box.tag == "h1" or box.tag == "time" for child in others for box in child.boxes[0].walk()
    )


def _is_prose(slot: Slot, own: Column) -> bool:
    """The links and pictures within prose are not fields."""
    return slot.is_list or _is_body(slot) or len(own.values) == len(slot.members)


def _attributes(slot: Slot, text: Column) -> Iterator[Column]:
    names = dict.fromkeys(name for box in slot.boxes for name in box.attributes)
    columns = {name: _read(slot, name) for name in list(names)[:30] if name.isprintable()}
    sources = (c for name in _IMAGE_SOURCES if (c := columns.get(name)) and len(set(c.samples)) > 1)
    source = next(sources, None) if slot.tag == "img" else None
    for name, column in columns.items():
        if name == "href":
            is_listed = slot.is_in_list and bool(text.values)
            column.is_wanted = not is_listed and not all(map(_NO_LINK.match, column.samples))
        elif name in ("title", "aria-label", "alt"):
            is_cut = any(value.endswith(("...", "…")) for value in text.samples)
            column.is_wanted = (is_cut or not text.values) and not slot.is_in_list
        elif name.startswith("data-") and column is not source:
            column.is_wanted = re.fullmatch(r"data-(id|sku|price|rating|score)", name) is not None
        else:
            is_declared = name == "content" and "itemprop" in names
            column.is_wanted = column is source or name == "datetime" or is_declared
        yield column


def _labelled_pieces(column: Column) -> Iterator[Column]:
    """Cut up a text such as `Author: Lu Xun Year: 1923`, whose values have no elements."""
    boxes = column.slot.boxes
    if not any(box.own_text for box in boxes) or max(box.size for box in boxes) > 1000:
        return
    counts = Counter(label for box in boxes for label in dict.fromkeys(_labels_in(box)))
    labels = [label for label, count in counts.items() if count > 1 or len(boxes) == 1]
    if len(labels) < 2 or len(labels) < len(counts) / 2 or len(labels) > 30:
        return
    if sum(box.text.startswith(tuple(labels)) for box in boxes) < 0.9 * len(boxes):
        return
    for label in labels:
        others = "|".join(literal(other) for other in labels if other != label)
        longer = (o.removesuffix(label) for o in labels if o != label and o.endswith(label))
        guards = "".join(f"(?<!{literal(start)})" for start in longer)
        pattern = f"{guards}{literal(label)} ?(.*?)[ |,;]*(?:{others}|$)"
        values = {
            record: [match[1]]
            for record, [text] in column.values.items()
            if (match := re.search(pattern, text)) and match[1]
        }
        yield replace(column, values=values, label=label, cut={"regexp": pattern})


def _labels_in(box: Box) -> Iterator[str]:
    for text in box.texts:
        for part in re.split(r" [|;] |[;,] ", text):
            if (match := LABEL.match(part)) and match[0].isprintable():
                yield match[0]
                yield from _INNER_LABEL.findall(part, match.end())


def _separated_pieces(column: Column) -> Iterator[Column]:
    """Cut up a text such as `Lisbon | 3 May`, if each has the same number of parts."""
    if column.is_list or len(column.values) < 3:
        return
    for separator in _SEPARATORS:
        counts = {text.count(separator) for text in column.samples}
        if len(counts) == 1 and 0 < (count := counts.pop()) < 8:
            for index in range(count + 1):
                values = {
                    record: [part]
                    for record, [text] in column.values.items()
                    if (part := text.split(separator)[index].strip())
                }
                cut = {"split": {"on": separator, "index": index}}
                yield replace(column, values=values, cut=cut)
            return


def _lines(column: Column) -> Iterator[Column]:
    """Lines that only `<br>` parts would run together as one text."""
    slot = column.slot
    if slot.is_in_list or not any(child.tag == "br" for child in slot.children):
        return
    if not column.is_own_text and any(child.size for box in slot.boxes for child in box.children):
        return
    values = {
        record: lines
        for record, [box] in slot.members.items()
        if (lines := [" ".join(part.split()) for part in box.parts if isinstance(part, str)])
    }
    if any(len(lines) > 1 for lines in values.values()):
        yield replace(column, values=values, is_own_text=True, is_list=True)
