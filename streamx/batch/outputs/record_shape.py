"""The shape that all of a job's records share, when it can only be learned from the records."""

from __future__ import annotations

from typing import Any

from streamx.batch.outputs.sinks import OutputError
from streamx.core.nodes.record_columns import Place

_TEXT = "#text"
_MOST_COLUMNS = 10_000
# Inline markup can nest in endless ways. Past these limits, a value's inner shape is not followed.
_MOST_MEMBERS = 10_000
_DEEPEST = 12


class Shape:
    """What the values at one place in the records are: texts or objects, and alone or in lists."""

    def __init__(self, depth: int) -> None:
        self._depth = depth
        self._is_list = False
        self._is_opaque = False  # It has objects whose members are not followed.
        self.members: dict[str, Shape] = {}
        self._has_text = False  # Only `add_places` sets it. In a dict, `#text` is a member.
        self._member_count = 0  # The root counts the members at all depths below its columns.

    def add_records(self, records: list[dict[str, Any]]) -> None:
        for record in records:
            self._add_members(record, self)
        self._check_width()

    def add_places(self, places: list[Place]) -> None:
        """As `add_records`, for a batch of columns."""
        shapes: list[Shape | None] = []
        for place in places:
            shape: Shape | None = self
            if shapes:
                parent = shapes[place.parent]
                shape = None if parent is None else parent._member(place.name, self)
            if shape is not None:
                shape._is_list |= place.is_list
                shape._has_text |= len(place.texts) > 0
            shapes.append(shape)
        self._check_width()

    def _check_width(self) -> None:
        if len(self.members) > _MOST_COLUMNS:
            raise OutputError(
                f"The records have more than {_MOST_COLUMNS:,} different names, which is too many "
                "for columns. Write JSON Lines instead."
            )

    def _add(self, value: Any, root: Shape) -> None:
        if type(value) is list:
            self._is_list = True
            for item in value:
                self._add(item, root)
        elif type(value) is dict:
            self._add_members(value, root)

    def _add_members(self, members: dict[str, Any], root: Shape) -> None:
        for name, value in members.items():
            member = self._member(name, root)
            if member is not None:
                member._add(value, root)

    def _member(self, name: str, root: Shape) -> Shape | None:
        """Return a member's shape, which may be new, or None if members are not followed here."""
        member = self.members.get(name)
        if member is not None or self._is_opaque:
            return member
        root._member_count += self._depth > 0
        if self._depth and (self._depth > _DEEPEST or root._member_count > _MOST_MEMBERS):
            self._is_opaque = True
            self.members = {}
            return None
        member = self.members[name] = Shape(self._depth + 1)
        return member

    def make_lists(self, records: list[Any]) -> None:
        """In each of these values that is a dict, make a list of each member that is ever one."""
        for record in records:
            if type(record) is dict:
                self._make_lists_in(record)

    def _make_lists_in(self, members: dict[str, Any]) -> None:
        for name, value in members.items():
            member = self.members[name]
            if member._is_list and type(value) is not list:
                value = members[name] = [value]
            if member.members:
                member.make_lists(value if member._is_list else [value])

    def in_arrow(self, arrow: Any) -> Any:
        """Return the values' Arrow type. A text that shares its place with objects becomes one."""
        fields = {name: member.in_arrow(arrow) for name, member in self.members.items()}
        is_struct = bool(fields) or not self._depth
        if is_struct and self._has_text:
            fields[_TEXT] = arrow.string()
        item = arrow.struct(fields) if is_struct else arrow.string()
        return arrow.list_(item) if self._is_list else item
