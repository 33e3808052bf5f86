"""Translating native rules, from a dict, YAML or JSON, to the rule model."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from streamx.rules.formats import native_formats, urls
from streamx.rules.model.extraction import Label
from streamx.rules.model.page import PageRules
from streamx.rules.model.place import Place
from streamx.rules.model.readers import Value
from streamx.rules.model.values import Carried, Format, OrDefault, Outside, Record
from streamx.rules.notations import fields, queries, schema

VERSION = 1

_NO_WILDCARD = re.compile(r"\\|^\^|/:[a-z]")
_NEVER_TOGETHER = (
    ("css", "first_of"),
    ("css", "xpath"),
    ("xpath", "first_of"),
    ("fields", "first_of"),
    ("fields", "raw"),
)


def lower(rules: Mapping[str, Any], place: Place) -> list[PageRules]:
    version = rules.get("version")
    if type(version) is int and version > VERSION:
        raise place.at("version").error(
            f"these rules are of version {version}, and this streamx reads up to version "
            f"{VERSION}. Upgrade streamx."
        )
    schema.check(rules, place)
    if "pages" not in rules:
        return [_Lowering().page(rules, (), place)]
    for key in ("each", "until", "fields", "context"):
        if key in rules:
            raise place.at(key).error(f"with `pages`, `{key}` belongs inside each page.")
    drop = read_drop(rules.get("drop"), place.at("drop"))
    pages = enumerate(rules["pages"])
    return [_Lowering().page(page, drop, place.at("pages", at)) for at, page in pages]


def read_drop(drop: Any, place: Place) -> tuple[str, ...]:
    with place.checking():
        selectors = [drop] if isinstance(drop, str) else drop or ()
        return tuple(queries.read_elements(selector).css for selector in selectors)


@dataclass(frozen=True)
class _Outer:
    """What a field takes over from where it stands."""

    name: str
    is_context: bool = False
    many: bool = False
    is_raw: bool = False
    formats: tuple[Format, ...] = ()
    has_neighbours: bool = False  # Its record is one of a sequence.


class _Lowering:
    def __init__(self) -> None:
        self._reads_urls = False

    def page(self, rules: Mapping[str, Any], drop: tuple[str, ...], place: Place) -> PageRules:
        if "fields" not in rules:
            raise place.error("`fields` is missing. It maps each name to a selector.")
        for key in ("context", "until"):
            if key in rules and "each" not in rules:
                raise place.at(key).error(f"`{key}` needs `each`, the selector of the records.")
        record = Record()
        for name, field in rules.get("context", {}).items():
            at = place.at("context", name)
            if name in rules["fields"]:
                raise at.error(f"{name!r} is also under `fields`. Rename one of them.")
            record.add(name, Outside(self._field(field, _Outer(name, True), at)))
        self._add_fields(record, rules["fields"], _Outer("", has_neighbours="each" in rules), place)
        each = None
        if "each" in rules:
            with place.at("each").checking():
                queries.read_elements(rules["each"])
            with place.at("until").checking():
                label = Label(fields.RECORDS, rules["each"])
                each = fields.records(label, record, rules.get("until"))
        drop += read_drop(rules.get("drop"), place.at("drop"))
        if _NO_WILDCARD.search(rules.get("url", "")):
            place.at("url").warn("this is no regular expression or route. Only * is special in it.")
        route = urls.wildcard_route(rules["url"]) if "url" in rules else None
        return PageRules(record, each, drop, route, rules.get("name"), self._reads_urls)

    def _add_fields(self, record: Record, members: Any, outer: _Outer, place: Place) -> None:
        for name, field in members.items():
            path = f"{outer.name}.{name}" if outer.name else name
            inner = _Outer(path, outer.is_context, has_neighbours=outer.has_neighbours)
            record.add(name, self._field(field, inner, place.at("fields", name)))

    def _field(self, field: Any, outer: _Outer, place: Place) -> Value:
        rule = {"css": field} if isinstance(field, str) else field
        if rule.get("required") and "default" in rule:
            raise place.error("a required field never uses its `default`. Keep one of the two.")
        default = rule.get("default", [] if rule.get("many") and "first_of" in rule else None)
        label = Label(outer.name, _selectors_in(rule))
        value = self._value(rule, outer, place)
        if rule.get("carry"):
            if not outer.has_neighbours:
                raise place.at("carry").error(
                    "there is no record before this one. `carry` is for the `fields` of `each`, "
                    "and of a nested record with `many`."
                )
            value = Carried(value)
        return OrDefault(value, label, bool(rule.get("required")), default)

    def _value(self, rule: Mapping[str, Any], outer: _Outer, place: Place) -> Value:
        _check_keys(rule, outer, place)
        own_formats = native_formats.read_formats(rule.get("format", []), place.at("format"))
        self._reads_urls |= native_formats.reads_urls(own_formats)
        outer = replace(
            outer,
            many=rule.get("many", outer.many),
            is_raw=rule.get("raw", outer.is_raw),
            formats=(*own_formats, *outer.formats),
        )
        if "first_of" in rule:
            options = enumerate(rule["first_of"])
            return fields.first_of(
                [self._option(option, outer, place.at("first_of", at)) for at, option in options]
            )
        selector = rule.get("css", "")
        label = Label(
            outer.name, fields.context_selector(selector) if outer.is_context else selector
        )
        if "xpath" in rule:
            label = Label(outer.name, rule["xpath"], True)
        if "fields" not in rule:
            with place.checking():
                return fields.text_field(label, outer.formats, outer.many, outer.is_raw)
        record = Record()
        inner = _Outer(
            outer.name,
            outer.is_context and not label.selector,
            has_neighbours=outer.has_neighbours or outer.many,
        )
        self._add_fields(record, rule["fields"], inner, place)
        if not label.selector:
            return record
        with place.checking():
            if "parse" in rule:
                return fields.parsed_field(label, outer.formats, record, outer.many)
            return fields.record_field(label, record, outer.many, rule.get("until"))

    def _option(self, option: Any, outer: _Outer, place: Place) -> Value:
        rule = {"css": option} if isinstance(option, str) else option
        for key in ("required", "default", "carry"):
            if key in rule:
                raise place.at(key).error(f"`{key}` belongs beside `first_of`, not inside it.")
        return self._value(rule, outer, place)


def _check_keys(rule: Mapping[str, Any], outer: _Outer, place: Place) -> None:
    for one, other in _NEVER_TOGETHER:
        if one in rule and other in rule:
            raise place.error(f"a field cannot have both `{one}` and `{other}`.")
    if "parse" in rule:
        if "fields" not in rule or not rule.keys() & {"css", "xpath"} or "until" in rule:
            raise place.at("parse").error(
                "`parse` needs a selector and nested `fields`, and no `until`."
            )
    elif "fields" in rule and "format" in rule:
        raise place.error("a field cannot have both `fields` and `format`, except with `parse`.")
    elif "fields" in rule and outer.formats:
        raise place.error("the `format` beside `first_of` cannot apply to nested `fields`.")
    is_group = "fields" in rule and not rule.get("many", outer.many) and "until" not in rule
    if "xpath" in rule and outer.is_context:
        raise place.at("xpath").error("`context` is matched while the page streams. Use `css`.")
    if not rule.keys() & {"css", "xpath", "first_of"} and not is_group:
        raise place.error("`css` is missing. For the record's own element, write `css: ':scope'`.")
    if "until" in rule and ("fields" not in rule or outer.is_context):
        raise place.at("until").error("`until` needs nested `fields`, and is not for `context`.")


def _selectors_in(rule: Any) -> str:
    if isinstance(rule, str):
        return rule
    own: str | None = rule.get("css") or rule.get("xpath")
    return own or " or ".join(map(_selectors_in, rule.get("first_of", ())))
