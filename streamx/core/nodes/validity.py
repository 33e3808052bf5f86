"""Validates the names and values that users write into nodes."""

import re
from collections.abc import Mapping

from streamx.core.base import patterns
from streamx.core.base.errors import MarkupError

# https://dom.spec.whatwg.org/#valid-element-local-name
# Written as "not ASCII", since a range up to U+10FFFF takes milliseconds to compile.
_ELEMENT_NAME = patterns.lazy(
    "[A-Za-z][^ \n\t\r\f/>\0]*|(?:[:_]|[^\0-\x7f])(?:[-.:_A-Za-z0-9]|[^\0-\x7f])*+"
)
_ATTRIBUTE_NAME = patterns.lazy("[^ \n\t\r\f/>\0][^ \n\t\r\f/>=\0]*")
_WORD = patterns.lazy("[^ \n\t\r\f>?\0]+")


def check_text(text: object, what: str) -> None:
    if not isinstance(text, str):
        raise TypeError(f"{what} must be a str, not {type(text).__name__}")


def _check_name(pattern: re.Pattern[str], name: str, what: str) -> None:
    check_text(name, what)
    if not pattern.fullmatch(name):
        raise MarkupError(f"{name!r} cannot be {what}: it would not read back as one name.")


def check_element_name(name: str) -> None:
    _check_name(_ELEMENT_NAME, name, "an element's name")


def check_namespace(namespace: str | None) -> None:
    if namespace is not None:
        check_text(namespace, "namespace")
        if "\0" in namespace:
            raise MarkupError(f"{namespace!r} cannot be a namespace: it holds U+0000.")


def check_attribute(name: str, value: str) -> None:
    _check_name(_ATTRIBUTE_NAME, name, "an attribute's name")
    check_text(value, f"the attribute {name!r}")


def checked_attributes(attributes: Mapping[str, str] | None) -> dict[str, str]:
    values = dict(attributes or ())
    for name, value in values.items():
        check_attribute(name, value)
    return values


def check_target(target: str) -> None:
    _check_name(_WORD, target, "a processing instruction's target")


def check_doctype(name: str, public_id: str, system_id: str) -> None:
    if name != "":
        _check_name(_WORD, name, "a doctype's name")
    for identifier in (public_id, system_id):
        check_text(identifier, "a doctype's identifier")
        if "\0" in identifier:
            raise MarkupError(f"{identifier!r} cannot be a doctype's identifier: it holds U+0000.")
