"""A method's parameters: where each goes, and whether they fit together."""

import inspect
import re
import types
import typing
from collections import Counter
from collections.abc import Callable, Collection, Mapping
from typing import Any, NamedTuple

from streamx.client import hints
from streamx.client.errors import DeclarationError
from streamx.client.markers import Body, Cookie, File, Form, Header, Json, Marker, Query
from streamx.client.message import Message
from streamx.core.source import headers
from streamx.rules.notations.validation import is_record_class

_WITH_BODY = ("POST", "PUT", "PATCH")
_WITHOUT_BODY = ("GET", "HEAD")
_FRAMING = ("host", "content-length", "transfer-encoding")


class Parameter(NamedTuple):
    name: str
    marker: Marker
    key: str  # Its name in the request.
    add: Callable[[Message, str, object], None]
    sends_none: bool


def read_parameters(
    verb: str, declared: list[inspect.Parameter], types_of: Mapping[str, Any], holes: list[str]
) -> list[Parameter]:
    """Return those that are not in the path."""
    names = [parameter.name for parameter in declared]
    for hole in holes:
        if hole not in names:
            raise DeclarationError(f"the path has {{{hole}}}, and no parameter has that name.")
    parameters = []
    for parameter in declared:
        name, hint = parameter.name, types_of.get(parameter.name, Any)
        if parameter.kind in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD):
            raise DeclarationError(f"{parameter} names nothing. Take a list or a mapping instead.")
        marker = _marker_of(parameter, hint)
        if name not in holes:
            parameters.append(_outside_path(verb, parameter, hint, marker))
        elif marker is not None:
            raise DeclarationError(f"{name!r} is in the path, so it takes no {_kind(marker)}.")
        elif parameter.default is None or types.NoneType in hints.alternatives(hint):
            raise DeclarationError(f"{name!r} is in the path, so it cannot be None.")
        else:
            _check_type(name, hint, "the path", takes_many=True)
    _check_together(verb, parameters)
    return parameters


def _marker_of(parameter: inspect.Parameter, hint: Any) -> Marker | None:
    def is_marker(note: object) -> bool:
        return isinstance(note, Marker) or hints.is_a(note, Marker)

    notes: list[Any] = list(filter(is_marker, hints.notes(hint)))
    if is_marker(parameter.default) or (not notes and any(map(is_marker, hints.parts(hint)))):
        raise DeclarationError(f"mark {parameter.name!r} as in Annotated[list[str], Query()].")
    if len(notes) > 1:
        raise DeclarationError(f"{parameter.name!r} is marked twice. It can go to one place.")
    if not notes:
        return None
    marker: Marker = notes[0]() if isinstance(notes[0], type) else notes[0]
    if marker.name is not None and not (isinstance(marker.name, str) and marker.name):
        raise DeclarationError(f"{_kind(marker)} takes a name, not {marker.name!r}.")
    return marker


def _outside_path(
    verb: str, parameter: inspect.Parameter, hint: Any, marker: Marker | None
) -> Parameter:
    name = parameter.name
    if marker is None and verb in _WITH_BODY:  # A guess could put a password in the URL.
        raise DeclarationError(
            f"say where {name!r} goes, as in Annotated[str, Form()], or with Json, Query or Header."
        )
    marker = marker or Query()
    key = marker.name or name
    add: Callable[[Message, str, object], None]
    if isinstance(marker, Query | Form):
        _check_type(name, hint, _kind(marker), takes_many=True, takes_mapping=True)
        add = Message.add_query if isinstance(marker, Query) else Message.add_field
    elif isinstance(marker, Header):
        _check_type(name, hint, "Header", takes_many=True)
        key, add = marker.name or name.strip("_").replace("_", "-"), Message.add_header
        check_headers({key: ""})
    elif isinstance(marker, Cookie):
        _check_type(name, hint, "Cookie")
        add = Message.add_cookie
        if not re.fullmatch(headers.TOKEN, key):
            raise DeclarationError(f"{key!r} cannot name a cookie.")
    elif isinstance(marker, Json):
        add = Message.add_member if marker.name else Message.set_json
    elif isinstance(marker, Body):
        _check_type(name, hint, "Body")
        check_headers({"Content-Type": key})
        add = Message.set_body
    else:
        add = Message.add_files
        if str in hints.alternatives(hint):
            raise DeclarationError(f"{name!r} is a File, so make it a Path, bytes or an Upload.")
    return Parameter(
        name, marker, key, add, isinstance(marker, Json) and parameter.default is not None
    )


def check_headers(fields: Mapping[str, str]) -> None:
    try:
        headers.check(fields)
    except (TypeError, ValueError) as error:
        raise DeclarationError(str(error)) from None
    for name in fields:
        if name.lower() in _FRAMING:
            raise DeclarationError(f"the header {name!r} follows from the URL or the body.")


def _check_type(
    name: str, hint: Any, place: str, takes_many: bool = False, takes_mapping: bool = False
) -> None:
    for option in hints.alternatives(hint):
        arguments = [argument for argument in typing.get_args(option) if argument is not ...]
        is_mapping = hints.is_a(option, Mapping)
        is_many = hints.is_a(option, Collection) and not hints.is_a(option, str | bytes)
        fits = takes_mapping if is_mapping else takes_many or not is_many
        if is_record_class(option) or not fits:
            raise DeclarationError(
                f"{place} cannot hold the type of {name!r}. Make it a text, a number, a date or "
                "the like, or send it as Json."
            )
        for argument in arguments if is_many else ():
            _check_type(name, argument, place, takes_many=is_mapping)


def _check_together(verb: str, parameters: list[Parameter]) -> None:
    keys = Counter(
        (_kind(p.marker), p.key.lower() if isinstance(p.marker, Header) else p.key)
        for p in parameters
    )
    for (kind, key), count in keys.items():
        if count > 1:
            raise DeclarationError(f"two parameters are the {kind} {key!r}. Rename one.")
    bodies = {body: p.name for p in parameters if (body := _body_of(p))}
    if len(bodies) > 1:
        first, second, *_ = bodies.values()
        raise DeclarationError(f"{first!r} and {second!r} ask for different bodies. Keep one.")
    if bodies and verb in _WITHOUT_BODY:
        raise DeclarationError(f"a {verb} has no body for {bodies.popitem()[1]!r}. Use Query.")


def _body_of(parameter: Parameter) -> str | None:
    """Parameters that can share a body get the same answer."""
    if isinstance(parameter.marker, Form | File):
        return "a form"
    if isinstance(parameter.marker, Json) and parameter.marker.name:
        return "an object"
    return parameter.name if isinstance(parameter.marker, Json | Body) else None


def _kind(marker: Marker) -> str:
    return type(marker).__name__
