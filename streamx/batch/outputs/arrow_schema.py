"""The Arrow type of each field, from the rules alone.

Where the rules do not say what a value is, as after a function, the column is text.
"""

from __future__ import annotations

import dataclasses
import typing
from collections.abc import Iterable, Mapping
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

from streamx.core.base.errors import RuleError
from streamx.rules.notations import conversions, crawler, queries, validation

_BY_FORMAT = {"int": "int64", "num": "float64", "price": "float64", "bool": "bool"}
_BY_CLASS = {
    int: "int64",
    float: "float64",
    bool: "bool",
    bytes: "binary",
    date: "date32",
    datetime: "timestamp[us]",
    time: "time64[us]",
    timedelta: "duration[us]",
}
_DECIMAL = 38, 18  # Digits in all, and after the point.


class SchemaReader:
    def __init__(self, arrow: Any) -> None:
        self._arrow = arrow
        self._text = arrow.string()

    def column_types(self, definition: Any) -> dict[str, Any]:
        if isinstance(definition, type):
            return self._of_class(definition, ())
        if crawler.is_configuration(definition):
            raise RuleError(
                "The fields of a crawler configuration depend on the page, so they have no Arrow "
                "schema. Use extract_all, or native rules."
            )
        options: dict[str, list[Any]] = {}
        for page in definition.get("pages", [definition]):
            for name, field in {**page.get("context", {}), **page["fields"]}.items():
                options.setdefault(name, []).append(self._of_field(field, False, []))
        return {name: self._common(kinds) for name, kinds in options.items()}

    def _common(self, kinds: Iterable[Any]) -> Any:
        distinct = set(kinds)
        if distinct == {self._arrow.int64(), self._arrow.float64()}:
            return self._arrow.float64()
        if len(distinct) > 1 and all(map(self._arrow.types.is_list, distinct)):
            return self._arrow.list_(self._common(kind.value_type for kind in distinct))
        return distinct.pop() if len(distinct) == 1 else self._text

    # Native rules.

    def _of_field(self, field: Any, many: bool, later_formats: list[Any]) -> Any:
        rule: Mapping[str, Any] = {"css": field} if isinstance(field, str) else field
        many = rule.get("many", many)
        formats = rule.get("format", [])
        formats = [*(formats if isinstance(formats, list) else [formats]), *later_formats]
        if "first_of" in rule:
            kind = self._common(self._of_field(each, many, formats) for each in rule["first_of"])
        else:
            kind = self._of_match(rule, formats)
            kind = self._arrow.list_(kind) if many else kind
        return self._holding(kind, rule.get("default"))

    def _of_match(self, rule: Mapping[str, Any], formats: list[Any]) -> Any:
        arrow = self._arrow
        if "fields" in rule:
            members = rule["fields"].items()
            return arrow.struct({name: self._of_field(each, False, []) for name, each in members})
        is_test = "css" in rule and queries.read_query(rule["css"]).ending.name == "exists"
        alias = "bool" if is_test else "string"
        depth, is_known = 0, True
        for each in formats:
            name = conversions.name_of(each)
            is_known = not (callable(each) or name in ("json", "js", "jmespath", "qs"))
            if is_known:
                alias = _BY_FORMAT.get(str(name), "string")
                depth += conversions.makes_list([each])
            elif callable(each):
                depth = 0
            else:
                depth += isinstance(each, dict) and "*" in str(each[name])
        kind = arrow.type_for_alias(alias) if is_known else self._text
        for _ in range(depth if is_known else 0):
            kind = arrow.list_(kind)
        return kind

    def _holding(self, kind: Any, default: Any) -> Any:
        """Widen a type so that it holds the field's default too."""
        arrow = self._arrow
        if default is None:
            return kind
        if isinstance(default, list) and arrow.types.is_list(kind):
            items = [self._holding(kind.value_type, item) for item in default]
            return arrow.list_(self._common([kind.value_type, *items]))
        if isinstance(default, dict) and arrow.types.is_struct(kind):
            if default.keys() <= {member.name for member in kind}:
                members = {m.name: self._holding(m.type, default.get(m.name)) for m in kind}
                return arrow.struct(members)
            return self._text
        return self._common([kind, arrow.type_for_alias(_BY_CLASS.get(type(default), "string"))])

    # Record classes.

    def _of_class(self, cls: Any, outer: tuple[type, ...]) -> dict[str, Any]:
        if validation.is_pydantic(cls):
            hints = {name: info.annotation for name, info in validation.fields_of(cls).items()}
        else:
            hints = typing.get_type_hints(cls, localns={cls.__name__: cls})
            hints = {field.name: hints[field.name] for field in dataclasses.fields(cls)}
        if _is_root_model(cls):
            hints = {"value": hints["root"]}
        return {name: self._of_hint(hint, (*outer, cls)) for name, hint in hints.items()}

    def _of_hint(self, hint: Any, outer: tuple[type, ...]) -> Any:
        arrow = self._arrow
        shape = conversions.shape_of(hint)
        if shape.container is not None:
            return arrow.list_(self._of_hint(shape.item, outer))
        if validation.is_record_class(shape.item) and shape.item not in outer:
            members = self._of_class(shape.item, outer)
            return members["value"] if _is_root_model(shape.item) else arrow.struct(members)
        if shape.item is Decimal:
            return arrow.decimal128(*_DECIMAL)
        alias = _BY_CLASS.get(shape.item, "string") if isinstance(shape.item, type) else "string"
        return arrow.type_for_alias(alias)


def _is_root_model(cls: type) -> bool:
    return getattr(cls, "__pydantic_root_model__", False)
