"""Finding the values that aligned records hold: for each slot, its text and its attributes."""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import combinations, pairwise

from streamx.content.vocabulary import HEADINGS, IMAGE_SOURCES
from streamx.learn.alignment import Slot
from streamx.learn.boxes import Box
from streamx.learn.column import Column
from streamx.learn.formats import is_price
from streamx.learn.labels import COLONS
from streamx.learn.pieces import labelled_pieces, lines_of, separated_pieces

_FORMATTING = {"b", "i", "em", "strong", "mark", "u", "font", "sub", "sup", "code", "abbr", "a"}
_PLAIN = re.compile(r"[\w:.-]+")
_NO_LINK = re.compile(r"\s*(?:$|#|javascript:|data:)", re.IGNORECASE)


def find_columns(root: Slot, is_of_use: Callable[[Column], bool] = bool) -> list[Column]:
    """Return the columns in page order. Of columns with equal values, only one `is_wanted`."""
    columns = [column for column in _columns(root, True, True) if column.values]
    kept: list[Column] = []
    for column in sorted(columns, key=_preference):
        column.is_wanted = (
            column.is_wanted
            and _is_informative(column, len(root.members))
            and is_of_use(column)
            and not any(_repeats(column, other) for other in kept[:100])
        )
        if column.is_wanted:
            kept.append(column)
    for one, other in combinations(kept[:100], 2):
        if _are_alternatives(one, other, len(root.members)):
            one.alternative, other.is_wanted = other, False
            one.values, other.values = dict(sorted((one.values | other.values).items())), {}
    return [column for column in columns if column.values]


def _are_alternatives(one: Column, other: Column, record_count: int) -> bool:
    """Whether they are one value in two places, as a price is when a sale wraps it in `ins`."""
    pair = (one, other)
    if any(
        not c.values or c.alternative or c.cut or c.is_list or c.label or _is_struck(c)
        for c in pair
    ):
        return False
    if (one.attribute, one.is_own_text) != (other.attribute, other.is_own_text):
        return False
    if one.values.keys() & other.values or len(one.values) + len(other.values) < 0.9 * record_count:
        return False
    is_named = bool(one.slot.candidates) or one.slot.tag in (*HEADINGS, "img", "time")
    are_same = is_named and (one.slot.tag, one.slot.candidates) == (
        other.slot.tag,
        other.slot.candidates,
    )
    return are_same or all(map(is_price, one.samples + other.samples))


def _is_struck(column: Column) -> bool:
    return any(
        slot.tag in ("del", "s", "strike") or slot.boxes[0].words & {"old", "was", "original"}
        for slot in column.slot.lineage()
    )


def _preference(column: Column) -> tuple[bool, bool, bool, int]:
    is_pictured = column.attribute == "href" and not column.slot.boxes[0].size
    is_title = any(slot.tag == "h1" for slot in column.slot.lineage())
    return bool(column.attribute), not is_title, is_pictured, -len(column.values)


def _repeats(column: Column, other: Column) -> bool:
    if (
        len(set(column.samples)) < 3 and not column.attribute
    ):  # So few values may be equal by chance.
        return column.values == other.values and len(column.samples[0]) > 10
    return all(other.values.get(record) == values for record, values in column.values.items())


def _is_informative(column: Column, record_count: int) -> bool:
    if not any(character.isalnum() for value in column.samples for character in value):
        return len(set(column.samples)) > 1 and not "".join(column.samples).isascii()  # ★★☆
    if len(set(map(tuple, column.values.values()))) > 1:
        return True
    if column.attribute or column.samples[0] == column.label or column.samples[0][-1] in COLONS:
        return False
    is_badge = len(column.values) < 0.9 * record_count  # Its presence is the information.
    return is_badge or column.is_tabulated


def _columns(slot: Slot, is_wanted: bool, is_text_wanted: bool) -> Iterator[Column]:
    first, record = slot.boxes[0], list(slot.lineage())[-1].boxes[0]
    if slot.parent and (
        first.is_control or (first.is_advert and not (record.parent and record.is_classified))
    ):
        is_wanted = False
    is_text_wanted &= is_wanted
    whole = _read(slot)
    own = _read(slot, is_own_text=True)
    has_inner_text = any(child.size for box in slot.boxes for child in box.children)
    pieces = [] if slot.is_in_list else list(labelled_pieces(whole))
    is_whole = not has_inner_text or bool(pieces) or _is_one_value(slot, own)
    if is_whole or (own.values and not slot.is_in_list):
        text = whole if is_whole else own
        for cut_up in () if slot.is_in_list else (labelled_pieces, separated_pieces, lines_of):
            pieces = pieces or list(cut_up(text))
        is_dated = _read(slot, "datetime").values.keys() >= text.values.keys()
        text.is_wanted = is_text_wanted and not pieces and not is_dated
        yield text
        yield from (replace(piece, is_wanted=is_text_wanted) for piece in pieces)
    if has_inner_text:
        yield replace(own if is_whole else whole, is_wanted=False)
    is_prose = is_whole and has_inner_text and not pieces and _is_prose(slot, own)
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
    """Return the slot's label, or that of an ancestor whose only value is this slot."""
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
    is_split_price = any(len(box.texts) > 1 for box in slot.boxes) and all(
        is_price(box.text) and _has_one_figure(box) for box in slot.boxes
    )
    if is_split_price or _is_body(slot):
        return slot.parent is not None
    worded = {text for text in own.samples if any(map(str.isalnum, text))}
    if len(worded) < 2 and (not worded or len(own.values) > len(slot.members) / 2):
        return False
    if any(box.size and not box.own_text and len(box.parts) == 1 for box in slot.boxes):
        return True  # Only some have a link or the like around the text.
    inner = [child for child in slot.children if any(box.size for box in child.boxes)]
    is_styled = all(
        child.tag in _FORMATTING
        and not child.candidates
        and len(child.members) < 0.8 * len(own.values)
        for child in inner
    )
    return is_styled or any(map(_has_markup_between_words, slot.boxes)) or _splits_a_word(slot)


def _splits_a_word(slot: Slot) -> bool:
    """Whether a child element holds a letter or two of a word, as a drop cap does."""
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
    """Whether the box holds a single number. `19<sup>99</sup>` holds two."""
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
    """Whether the slot is running text, whose links and images are not fields."""
    return slot.is_list or _is_body(slot) or len(own.values) == len(slot.members)


def _attributes(slot: Slot, text: Column) -> Iterator[Column]:
    names = dict.fromkeys(name for box in slot.boxes for name in box.attributes)
    columns = {name: _read(slot, name) for name in list(names)[:30] if _PLAIN.fullmatch(name)}
    sources = (c for name in IMAGE_SOURCES if (c := columns.get(name)) and len(set(c.samples)) > 1)
    source = next(sources, None) if slot.tag == "img" else None
    for name, column in columns.items():
        if slot.boxes[0].is_xml:
            column.is_wanted = name.partition(":")[0] != "xmlns"
        elif name == "href":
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
