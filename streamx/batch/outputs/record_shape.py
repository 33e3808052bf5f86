"""The shape that all of a job's records share, when it can only be learned from the records."""

from __future__ import annotations

from typing import Any

from streamx.batch.outputs.sinks import OutputError
from streamx.batch.outputs.values import as_text

_TEXT = "#text"
_MOST_COLUMNS = 10_000
# Inline markup can nest in endless ways. Past these limits, a value's inner shape is not followed.
_MOST_MEMBERS = 10_000
_DEEPEST = 12


class Shape:
    """What the values at one place in the records are: texts or objects, and alone or in lists."""

    def __init__(self, depth: int) -> None:
        self._depth = depth
        self.is_list = False
        self.is_opaque = False  # It has objects whose members are not followed.
        self.members: dict[str, Shape] = {}
        self._has_text = False
        self._member_count = 0  # The root counts the members at all depths below its columns.

    def add_records(self, records: list[dict[str, Any]]) -> None:
        for record in records:
            self._add_members(record, self)
        if len(self.members) > _MOST_COLUMNS:
            raise OutputError(
                f"The records have more than {_MOST_COLUMNS:,} different names, which is too many "
                "for columns. Write JSON Lines instead."
            )

    def _add(self, value: Any, root: Shape) -> None:
        if type(value) is str:
            self._has_text = True
        elif type(value) is list:
            self.is_list = True
            for item in value:
                self._add(item, root)
        elif value is not None and not self.is_opaque:
            self._add_members(value, root)

    def _add_members(self, members: dict[str, Any], root: Shape) -> None:
        for name, value in members.items():
            member = self.members.get(name)
            if member is None:
                root._member_count += self._depth > 0
                if self._depth and (self._depth > _DEEPEST or root._member_count > _MOST_MEMBERS):
                    self.is_opaque = True
                    self.members = {}
                    break
                member = self.members[name] = Shape(self._depth + 1)
            member._add(value, root)

    def conform_records(self, records: list[dict[str, Any]], has_structs: bool) -> None:
        """Make a list of each value that is ever one, in place.

        With `has_structs`, also make an object of each text that shares its place with objects.
        """
        for record in records:
            self._conform_members(record, has_structs)

    def _conform_members(self, members: dict[str, Any], has_structs: bool) -> None:
        for name, value in members.items():
            member = self.members[name]
            if member.is_list:
                items = value if type(value) is list else [value]
                members[name] = [member._conformed(item, has_structs) for item in items]
            elif member.members or member.is_opaque:
                members[name] = member._conformed(value, has_structs)

    def _conformed(self, value: Any, has_structs: bool) -> Any:
        if self.is_opaque:
            return as_text(value) if has_structs else value
        if type(value) is dict:
            self._conform_members(value, has_structs)
        elif value is not None and has_structs and self.members:
            return {_TEXT: value}
        return value

    def in_arrow(self, arrow: Any) -> Any:
        """Return the Arrow type of the values, once they are conformed with structs."""
        fields = {name: member.in_arrow(arrow) for name, member in self.members.items()}
        if fields and self._has_text:
            fields.setdefault(_TEXT, arrow.string())
        item = arrow.struct(fields) if fields or not self._depth else arrow.string()
        return arrow.list_(item) if self.is_list else item
