"""XML whose records keep their values in attributes, as database dumps and health exports do."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from streamx.learn.alignment import Slot
from streamx.learn.boxes import Box, collapsed
from streamx.learn.column import Column
from streamx.learn.fields import MOST_FIELDS, Field
from streamx.learn.selector_candidates import identifier


def find_attribute_records(
    roots: Sequence[Box], examples: Mapping[str, str]
) -> tuple[str, dict[str, Field]] | None:
    """Return the records' selector and fields, or None if the pages' values are mostly text."""
    if not all(root.is_xml for root in roots):
        return None
    by_tag = defaultdict(list)
    for root in roots:
        for box in root.walk():
            if box.parent is not None and not box.size and _data_attributes(box):
                by_tag[box.tag].append(box)
    text_count = sum(len(root.texts) for root in roots)
    for boxes in sorted(by_tag.values(), key=_value_count, reverse=True):
        if not examples and (len(boxes) < 2 or _value_count(boxes) <= text_count):
            continue
        if not examples and _are_parts_of_records(boxes):
            continue
        if attributes := _chosen_attributes(boxes, examples):
            slot = Slot({0: boxes[:1]})
            fields = {
                name: Field(Column(slot, {}, attribute), f"::attr({identifier(attribute)})")
                for name, attribute in attributes.items()
            }
            return "|".join(map(identifier, boxes[0].tag.split(":"))), fields
    return None


def _data_attributes(box: Box) -> list[str]:
    return [name for name in box.attributes if name.partition(":")[0] != "xmlns"]


def _value_count(boxes: list[Box]) -> int:
    return sum(len(_data_attributes(box)) for box in boxes)


def _are_parts_of_records(boxes: list[Box]) -> bool:
    """Whether they stand in many elements that have text, as a feed's enclosures do."""
    parents = {box.parent for box in boxes if box.parent is not None and box.parent.size}
    return len(parents) > len({box.page for box in boxes})


def _chosen_attributes(boxes: list[Box], examples: Mapping[str, str]) -> dict[str, str]:
    """Return the attribute of each field. It is empty unless the boxes show every example."""
    if not examples:
        names = dict.fromkeys(name for box in boxes for name in _data_attributes(box))
        return {name: name for name in list(names)[:MOST_FIELDS]}
    chosen: dict[str, str] = {}
    for field, example in examples.items():
        showing = [
            name
            for box in boxes
            for name, value in box.attributes.items()
            if collapsed(value) == collapsed(example)
        ]
        if not showing:
            return {}
        chosen[field] = max(
            showing, key=lambda name: (name.lower() == field.lower(), name not in chosen.values())
        )
    return chosen
