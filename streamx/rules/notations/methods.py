"""The jQuery methods that a crawler rule may call. They only read."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from streamx.core.base.suggestions import unknown
from streamx.core.nodes.node import Element
from streamx.rules.formats import native_formats
from streamx.rules.model import readers
from streamx.rules.model.extraction import Label
from streamx.rules.model.readers import OfElement, Value
from streamx.rules.model.steps import PathStep
from streamx.rules.model.values import First, Joined, Matches, Without
from streamx.rules.notations import jquery

_BOOLEAN_NAMES = """checked selected async autofocus autoplay controls defer disabled hidden ismap
    loop multiple open readonly required scoped"""
_BOOLEANS = frozenset(_BOOLEAN_NAMES.split())
_REFLECTED_NAMES = "id name title alt lang dir rel target content placeholder href src action type"
_REFLECTED = {name: name for name in _REFLECTED_NAMES.split()} | {
    "className": "class",
    "class": "class",
    "htmlFor": "for",
    "for": "for",
}
_ARGUMENTS = {
    "text": 0,
    "html": 0,
    "val": 0,
    "attr": 1,
    "prop": 1,
    "data": 1,
    "is": 1,
    "hasClass": 1,
}
_JSON_DATA = re.compile(
    r"true|false|null|\{.*\}|\[.*\]|0|-?[1-9]\d{0,14}|-?(0|[1-9]\d*)\.\d*[1-9]", re.S
)


def call(
    name: str,
    arguments: list[Any],
    path: list[PathStep],
    removed: list[list[PathStep]],
    label: Label,
) -> Value:
    """Return what the method gives for the nodes that `path` leads to."""
    if name not in _ARGUMENTS:
        raise ValueError(unknown("method", name, _ARGUMENTS))
    if len(arguments) > _ARGUMENTS[name]:
        raise ValueError(f"with {arguments!r}, {name} would change the page. Rules only read.")
    argument = arguments[0] if arguments else ""
    if not isinstance(argument, str) or (_ARGUMENTS[name] and name != "data" and not argument):
        raise ValueError(f"{name} needs one name or selector, as in {{'attr': ['href']}}.")
    if name in ("is", "hasClass"):
        from tinycss2.serializer import serialize_identifier  # type: ignore[import-untyped]

        selector = (
            argument
            if name == "is"
            else "." + ".".join(map(serialize_identifier, argument.split()))
        )
        return First(
            Matches(label, path + jquery.filtering(selector), readers.Constant(True), True)
        )
    item = _reader(name, argument)
    if item.needs_content():
        for unwanted in reversed(removed):  # Each sees what those before it have left.
            item = Without(item, unwanted)
    matches = Matches(label, path, item, name != "text")
    return Joined(matches) if name == "text" else First(matches)


def _reader(name: str, argument: str) -> Value:
    match name:
        case "text":
            return readers.TextContent()
        case "html":
            return readers.Html(False)
        case "val":
            return OfElement(_value, True)
        case "data":
            return OfElement(partial(_data, argument), False)
        case "prop":
            return _property(argument)
    if argument.lower() in _BOOLEANS:
        return OfElement(lambda element: argument.lower() in element and argument.lower(), False)
    return readers.Attribute(argument)


def _property(name: str) -> Value:
    if name in _REFLECTED:
        return readers.Attribute(_REFLECTED[name])
    if name.lower() in _BOOLEANS:
        return OfElement(lambda element: name.lower() in element, False)
    of_tag: dict[str, Callable[[Element], object]] = {
        "tagName": lambda element: element.name.upper(),
        "nodeName": lambda element: element.name.upper(),
        "localName": lambda element: element.name,
    }
    others = {
        **{key: OfElement(function, False) for key, function in of_tag.items()},
        "outerHTML": readers.Html(True),
        "innerHTML": readers.Html(False),
        "textContent": readers.TextContent(),
        "text": readers.TextContent(),
        "value": OfElement(_value, True),
        "childElementCount": OfElement(lambda element: len(element.select(":scope > *")), True),
    }
    if name not in others:
        raise ValueError(unknown("property", name, [*others, *_REFLECTED, *sorted(_BOOLEANS)]))
    return others[name]


def _value(element: Element) -> object:
    match element.name:
        case "textarea":
            return element.text
        case "option":
            return element.get("value", " ".join(element.text.split()))
        case "select":
            return _selection(element)
        case "input" if element.get("type", "").lower() in ("checkbox", "radio"):
            return element.get("value", "on")
        case "input" | "button" | "param" | "data" | "li" | "meter" | "progress":
            return element.get("value")
    return None


def _selection(select: Element) -> object:
    chosen = select.select("option[selected]")
    if "multiple" in select:
        return [_value(option) for option in chosen if option.matches(":enabled")]
    options = chosen[-1:] or select.select("option:enabled")[:1]
    return _value(options[0]) if options and options[0].matches(":enabled") else None


def _data(name: str, element: Element) -> object:
    if name:
        return _typed(element.get("data-" + re.sub("[A-Z]", r"-\g<0>", name).lower()))
    return {
        re.sub("-([a-z])", lambda dash: dash[1].upper(), key[5:]): _typed(value)
        for key, value in element.attrs.items()
        if key.startswith("data-")
    }


def _typed(text: str | None) -> object:
    """As in jQuery, a number is converted only if it would be written the same again."""
    if text is None or not _JSON_DATA.fullmatch(text):
        return text
    try:
        value = native_formats.parse_json(text)
    except (ValueError, RecursionError):
        return text
    return text if isinstance(value, float) and repr(value) != text else value
