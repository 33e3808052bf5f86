"""Inspecting type annotations."""

import types
import typing
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import BaseModel

from streamx.rules.notations.validation import is_alias, is_record_class


def alternatives(hint: Any) -> list[Any]:
    """Return the members of a union, or the one type, without `Annotated` and aliases."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return alternatives(arguments[0])
    if origin in (typing.Union, types.UnionType):
        return [member for argument in arguments for member in alternatives(argument)]
    if is_alias(hint):
        return alternatives(hint.__value__)
    return [types.NoneType if hint is None else hint]


def notes(hint: Any) -> list[object]:
    """Return the `Annotated` metadata of the type itself, even inside a union with None."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        return [*arguments[1:], *notes(arguments[0])]
    if origin in (typing.Union, types.UnionType):
        return [note for argument in arguments for note in notes(argument)]
    return notes(hint.__value__) if is_alias(hint) else []


def parts(hint: Any) -> Iterator[object]:
    """Yield every type and note in an annotation, down through the fields of its classes."""
    seen = {}
    pending = [hint]
    while pending:
        part = pending.pop()
        if id(part) not in seen:
            seen[id(part)] = part  # Holding it keeps its id from being used again.
            yield part
            pending += [part.__value__] if is_alias(part) else typing.get_args(part)
            pending += _fields(part)


def _fields(cls: Any) -> list[object]:
    if not is_record_class(cls):
        return []
    if issubclass(cls, BaseModel):
        return [part for f in cls.model_fields.values() for part in (f.annotation, *f.metadata)]
    return list(typing.get_type_hints(cls, None, {cls.__name__: cls}, True).values())


def is_a(hint: object, classes: Any) -> bool:
    """As `issubclass`, for any annotation."""
    cls = typing.get_origin(hint) or hint
    return isinstance(cls, type) and issubclass(cls, classes)
