"""Selectors that find the same element on the other pages of its site."""

import re

from tinycss2.serializer import (  # type: ignore[import-untyped]
    serialize_identifier,
    serialize_string_value,
)

from streamx import Document, Element
from streamx.content.vocabulary import STATE_WORDS, is_generated

_LANDMARKS = frozenset({"article", "aside", "body", "footer", "header", "main", "nav"})
_STATE = re.compile(rf"(?:^|-)(?:{'|'.join(STATE_WORDS)})[-_A-Z]")
_MOST_STEPS = 8
_MOST_CLASSES = 20


def is_named(element: Element) -> bool:
    return element.name in _LANDMARKS or bool(_name_of(element))


def place_of(element: Element | Document) -> str:
    """Return a selector of child steps, from the nearest named ancestor down to the element."""
    steps: list[str] = []
    while isinstance(element, Element) and len(steps) < _MOST_STEPS:
        name = _name_of(element)
        steps.append(serialize_identifier(element.name) + name)
        if len(steps) > 1 and (name or element.name in _LANDMARKS):
            break
        element = element.parent
    return " > ".join(reversed(steps))


def other_classes(element: Element) -> str:
    """Return the tests for the classes that `place_of` leaves out."""
    tests = [f".{serialize_identifier(name)}" for name in element.classes]
    named = _name_of(element)
    return "".join(test for test in tests if test != named)


def containing(text: str) -> str:
    return f':contains("{serialize_string_value(text)}")'


def _name_of(element: Element) -> str:
    if element.name in ("html", "body"):  # Their classes vary with the kind of page.
        return ""
    if (name := element.get("id")) and not is_generated(name):
        return f"#{serialize_identifier(name)}"
    for name in element.get("class", "").split(maxsplit=_MOST_CLASSES)[:_MOST_CLASSES]:
        if not (is_generated(name) or _STATE.search(name)):
            return f".{serialize_identifier(name)}"
    return ""
