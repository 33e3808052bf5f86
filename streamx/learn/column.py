"""A column: one value from each record, and the place that it is read from."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from typing import Any

from streamx.content.vocabulary import IMAGE_SOURCES
from streamx.learn.alignment import Slot, are_cards


@dataclass(eq=False)
class Column:
    slot: Slot
    values: dict[int, list[str]]  # By record number. No list is empty.
    attribute: str = ""
    is_own_text: bool = False
    is_list: bool = False
    is_wanted: bool = True  # If False, it becomes a field only if an example asks for it.
    label: str = ""
    cut: dict[str, Any] | None = None  # The format that takes the value out of a longer text.

    alternative: Column | None = None  # Where the remaining records keep this value.

    def cut_by(self, pattern: str) -> Column:
        """Return a column that holds what the pattern's first group matches in each value."""
        values = {
            record: parts
            for record, texts in self.values.items()
            if (parts := [m[1] for text in texts if (m := re.search(pattern, text)) and m[1]])
        }
        return replace(self, values=values, cut={"regexp": pattern})

    @property
    def samples(self) -> list[str]:
        return [value for values in self.values.values() for value in values]

    @property
    def holds_records(self) -> bool:
        """Whether it is a list whose items have fields of their own."""
        boxes = self.slot.boxes
        is_rich = sum(len(box.texts) > 1 and not box.own_text for box in boxes) > 0.8 * len(boxes)
        return self.slot.is_list and not self.attribute and is_rich and are_cards(self.slot.members)

    @property
    def is_tabulated(self) -> bool:
        """Whether it is data in a table or a `dl`, which is kept even if all values are equal."""
        box = self.slot.boxes[0]
        is_cell = box.tag == "td" and box.depth - list(self.slot.lineage())[-1].boxes[0].depth == 1
        is_labelled = box.tag in ("td", "dd") and bool(self.slot.label)
        return (is_cell or is_labelled) and not self.attribute and not box.children

    @property
    def is_link(self) -> bool:
        return self.attribute in ("href", *IMAGE_SOURCES)
