"""A field that an XPath expression reads from a held element."""

import math
from typing import Any

from streamx.core.base.errors import NotKeptError
from streamx.core.layout import prose
from streamx.core.nodes import access
from streamx.core.records.arena import Arena
from streamx.core.xpath import scalars
from streamx.core.xpath.compiler import compile_as_written
from streamx.rules.model.extraction import MISSING, Extraction, Label
from streamx.rules.model.readers import Value

_OUTSIDE = (
    "reads outside its record, and only the record is kept. Make `each` select an element that "
    "holds all of it, or use `until` for a record made of siblings."
)


class XPathValue(Value):
    """The first result, or with `many` the list of them. `item` reads those that are elements.

    With `wants_text`, a number or a boolean is given as text, for a format to convert.
    """

    def __init__(
        self, label: Label, item: Value, many: bool, is_raw: bool, wants_text: bool
    ) -> None:
        self._query = compile_as_written(label.selector)
        self._is_record = bool(item.parts())
        if self._is_record and not self._query.may_select_elements:
            raise ValueError("nested fields are read from elements, and this XPath selects none.")
        self._label = label
        self._item = item
        self._many = many
        self._is_raw = is_raw
        self._wants_text = wants_text

    def read(self, extraction: Extraction, arena: Arena, node: int) -> Any:
        try:
            result = self._query.evaluate_inside(arena, node)
            if isinstance(result, list):
                values = self._read_nodes(extraction, arena, result)
            else:
                values = self._read_scalar(result)
        except NotKeptError as cause:
            extraction.fail(self._label, _OUTSIDE, None, arena.line_of(node)).__cause__ = cause
            values = []
        return values if self._many else values[0] if values else MISSING

    def _read_nodes(self, extraction: Extraction, arena: Arena, found: list[Any]) -> list[Any]:
        values = []
        for node, attribute, text in found:
            if text is None:
                access.check_content(arena, node)
                values.append(self._item.read(extraction, arena, node))
            elif not self._is_record:
                values += [text] if attribute else self._read_text(text)
            if values and not self._many:
                break
        return values

    def _read_scalar(self, result: Any) -> list[Any]:
        if isinstance(result, str):
            return self._read_text(result)
        if not math.isfinite(result):
            return []
        return [scalars.as_text(result) if self._wants_text else result]

    def _read_text(self, text: str) -> list[str]:
        collapsed = prose.collapsed(text)
        return [text if self._is_raw else collapsed] if collapsed else []
