"""Translating `crawler.plugin.html` configurations to the rule model.

The selector of an area or an `object` is put in front of the path of each rule inside it. So
neither needs to keep any element in memory by itself.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import urlsplit

from streamx.core.base.errors import RuleError, SelectorError
from streamx.core.base.suggestions import unknown
from streamx.rules.formats import crawler_formats, javascript
from streamx.rules.model.extraction import MISSING, Label
from streamx.rules.model.page import PageRules, Route
from streamx.rules.model.place import Place
from streamx.rules.model.readers import Constant, Value
from streamx.rules.model.steps import Find, PathStep, PerNode
from streamx.rules.model.values import Converted, FirstOf, Matches, Record, When
from streamx.rules.notations import jquery, methods

_ITSELF = ""  # The key of the value that is an array's item.
_STRATEGIES = ("normal", "array", "object", "or", "switch", "case")
_PAGE_KEYS = {"key", "path", "pathRegexp", "enabled", "areas", "fieldKey"}
_RULE_KEYS = ("key", "selector", "removeSelector", "methodInfo", "formats", "dealStrategy", "data")
_KINDS: dict[type, str] = {str: "text", list: "a list", dict: "a mapping"}
_MEANT_AS_REGEXP = re.compile(r"(?<![a-z])[dw]\+")


def is_configuration(data: Any) -> bool:
    if isinstance(data, list):
        return all(isinstance(page, dict) for page in data)
    if not isinstance(data, dict):
        return False
    pages = data.get("pages")
    if isinstance(pages, list):
        return bool({"queueItem", "role", "cmd"} & {*data}) or any(map(_is_page, pages))
    return _is_page(data)


def _is_page(data: Any) -> bool:
    groups = data.get("fields") if isinstance(data, dict) else None
    if not isinstance(groups, dict) or not groups:
        return isinstance(data, dict) and "key" in data and bool(_PAGE_KEYS & {*data} - {"key"})
    return any(isinstance(group, dict) and "data" in group for group in groups.values())


def read_request(request: Any) -> tuple[Any, str | bytes, str | None, str]:
    """Return a request's pages, its HTML, its URL and its path."""
    if not isinstance(request, Mapping):
        raise RuleError(
            f"A request is a mapping with `pages` and `queueItem`, not {request!r:.60}."
        )
    item = request.get("queueItem")
    if not isinstance(item, Mapping):
        raise Place().at("queueItem").error("expected a mapping with `responseBody` and `path`.")
    place = Place().at("queueItem")
    body = _member(item, "responseBody", (str, bytes), place) or ""
    url = _member(item, "url", (str,), place)
    path = _member(item, "path", (str,), place)
    if not isinstance(request.get("pages"), (list, tuple)):
        raise Place().at("pages").error("expected a list of pages.")
    with place.at("url").checking():
        path = urlsplit(url or "").path if path is None else path
    return request["pages"], body, url, path or "/"


def lower(data: Any, place: Place) -> list[PageRules]:
    if isinstance(data, dict) and "pages" not in data:
        found = [(data, place)]
    else:
        place = place.at("pages") if isinstance(data, dict) else place
        found = _mappings(data["pages"] if isinstance(data, dict) else data, place)
    return [_page(page, at) for page, at in found if page.get("enabled") not in (False, "false")]


def _member(rule: Mapping[str, Any], key: str, kinds: tuple[type, ...], place: Place) -> Any:
    value = rule.get(key)
    if value is not None and not isinstance(value, kinds):
        raise place.at(key).error(f"expected {_KINDS[kinds[0]]}, not {value!r:.60}.")
    return value


def _mappings(members: list[Any], place: Place) -> list[tuple[dict[str, Any], Place]]:
    for at, member in enumerate(members):
        if not isinstance(member, dict):
            raise place.at(at).error(f"expected a mapping, not {member!r:.60}.")
    return [(member, place.at(at)) for at, member in enumerate(members)]


def _listed(rule: Mapping[str, Any], key: str, place: Place) -> list[tuple[dict[str, Any], Place]]:
    return _mappings(_member(rule, key, (list,), place) or [], place.at(key))


@dataclass(frozen=True)
class _Context:
    path: tuple[PathStep, ...] = ()
    selector: str = ""
    name: str = ""
    is_page: bool = True
    in_item: bool = False  # A value without a key is an array's item.

    def narrowed(self, rule: Mapping[str, Any], place: Place) -> "_Context":
        chain = rule.get("selector")
        chain = [] if chain is None else chain if isinstance(chain, list) else [chain]
        path = list(self.path)
        for at, link in enumerate(chain):
            with place.at("selector", at).checking():
                path += _link(link)
        selector = " ".join([self.selector, *map(str, chain)]).strip()
        return replace(self, path=tuple(path), selector=selector)

    def steps(self) -> list[PathStep]:
        """A search covers the whole document. All else starts from the body."""
        if self.is_page and not _searches(list(self.path)):
            return [*jquery.search("html > body"), *self.path]
        return list(self.path)

    def of_each_match(self, in_item: bool) -> "_Context":
        return _Context((), "", self.name, False, in_item)


def _searches(path: list[PathStep]) -> bool:
    if path and isinstance(path[0], PerNode):
        return all(map(_searches, path[0].paths))
    first = path[0] if path else None
    return isinstance(first, Find) and all(each[0][0] == " " for each in first.alternatives)


def _link(link: Any) -> list[PathStep]:
    if isinstance(link, str):
        return jquery.search(link)
    if not isinstance(link, dict):
        raise ValueError(
            f"expected a selector or a traversal such as {{'next': []}}, not {link!r}."
        )
    return [step for name in link for step in jquery.traversal(name, _arguments(link[name]))]


def _arguments(value: Any) -> list[Any]:
    return [] if value is None else value if isinstance(value, list) else [value]


def _page(page: dict[str, Any], place: Place) -> PageRules:
    areas = {
        str(area.get("key")): _Context().narrowed(area, at)
        for area, at in _listed(page, "areas", place)
    }
    record = Record()
    for name, group in (_member(page, "fields", (dict,), place) or {}).items():
        at = place.at("fields", name)
        if not isinstance(group, dict):
            raise at.error(f"expected a mapping with `data`, not {group!r:.60}.")
        _add_rules(record, group, areas.get(name, _Context()), at)
    return PageRules(record, route=_route(page, place), name=page.get("key"), is_exclusive=False)


def _route(page: dict[str, Any], place: Place) -> Route | None:
    expression = _member(page, "pathRegexp", (str,), place)
    path = _member(page, "path", (str,), place)
    if expression is not None:
        with place.at("pathRegexp").checking():
            return javascript.regexp_route(expression)
    if path is None:
        return None
    if _MEANT_AS_REGEXP.search(re.sub(r"\([^()]*\)", "", path)):
        place.at("path").warn(
            f"{path!r} is a route, so it matches only that very text. For digits write (\\d+), "
            "or give a regular expression as pathRegexp."
        )
    with place.at("path").checking():
        return javascript.path_route(path)


def _add_rules(record: Record, rule: dict[str, Any], context: _Context, place: Place) -> Record:
    for inner, at in _listed(rule, "data", place):
        _add_rule(record, inner, _member(inner, "key", (str, int), at), context, at)
    return record


def _strategy(rule: dict[str, Any], place: Place) -> str:
    for key in rule:
        is_known = key in _RULE_KEYS or key in ("match", "htmlStrategy")
        if not is_known and "did you mean" in (problem := unknown("key", key, _RULE_KEYS)):
            place.at(key).warn(f"{problem} It does nothing.")
    strategy: str = rule.get("dealStrategy") or "normal"
    if strategy not in _STRATEGIES:
        problem = unknown("strategy", strategy, _STRATEGIES)
        place.at("dealStrategy").warn(f"{problem} It is read as 'normal'.")
        return "normal"
    return strategy


def _add_rule(
    record: Record, rule: dict[str, Any], key: Any, outer: _Context, place: Place
) -> None:
    strategy = _strategy(rule, place)
    key = _ITSELF if key is None else str(key)
    if strategy == "or":
        options = [Record() for _ in _listed(rule, "data", place)]
        for option, (branch, at) in zip(options, _listed(rule, "data", place), strict=True):
            _add_rule(option, branch, key, outer, at)
        record.add(None, FirstOf(options, _is_hollow))
        return
    context = outer.narrowed(rule, place)
    if strategy not in ("switch", "case"):
        context = replace(context, name=".".join(filter(None, [outer.name, key])))
    label = Label(context.name or strategy, context.selector)
    if strategy == "switch":
        writes = _add_rules(
            Record(_unless_empty), rule, context.of_each_match(outer.in_item), place
        )
        record.add(None, Matches(label, context.steps(), writes))
    elif strategy == "case":
        text = _member(rule, "match", (str, int, float), place)
        subject = Converted(_method(rule, context, label, place), (), label, False)
        writes = _add_rules(Record(), rule, outer, place)
        record.add(None, When(subject, "" if text is None else str(text), writes))
    elif strategy == "object":
        inside = replace(context, in_item=outer.in_item and not key)
        record.add(key or None, _add_rules(Record(), rule, inside, place))
    elif not key and not outer.in_item:
        raise place.error("`key` is missing. Only a rule directly in an array may go without.")
    elif strategy == "array":
        item = Record(_item if _has_keyless(rule) else None)
        _add_rules(item, rule, context.of_each_match(True), place)
        record.add(key, Matches(label, context.steps(), item))
    else:
        read = (crawler_formats.read_format(*each) for each in _listed(rule, "formats", place))
        formats = [each for each in read if each is not None]
        record.add(key, Converted(_method(rule, context, label, place), formats, label, False))


def _method(rule: dict[str, Any], context: _Context, label: Label, place: Place) -> Value:
    removed = []
    for at, selector in enumerate(_arguments(rule.get("removeSelector"))):
        try:
            removed.append(jquery.search(str(selector)))
        except (SelectorError, ValueError) as error:
            place.at("removeSelector", at).warn(f"this removes nothing. {error}")
    value: Value = Constant(MISSING)
    for name, arguments in (_member(rule, "methodInfo", (dict,), place) or {}).items():
        with place.at("methodInfo", name).checking():
            value = methods.call(name, _arguments(arguments), context.steps(), removed, label)
    return value


def _has_keyless(rule: dict[str, Any]) -> bool:
    """Whether the rules inside give the item itself, and no members of it."""
    inner = rule.get("data")
    for each in inner if isinstance(inner, list) else ():
        if not isinstance(each, dict):
            continue
        strategy = each.get("dealStrategy")
        is_keyless = each.get("key") in (None, "")
        if strategy in ("switch", "case") or (strategy == "object" and is_keyless):
            if _has_keyless(each):
                return True
        elif is_keyless:
            return True
    return False


def _item(values: dict[str, Any]) -> Any:
    return values.get(_ITSELF, values or MISSING)


def _unless_empty(values: dict[str, Any]) -> Any:
    return values or MISSING


def _is_hollow(value: Any) -> bool:
    return value == [] or (isinstance(value, dict) and all(map(_is_hollow, value.values())))
