"""From a field's annotation to the formats that give a value of that type."""

import enum
import re
import types
import typing
from collections import abc
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from typing import Annotated, Any, Literal, NamedTuple

from streamx.rules.formats import native_formats
from streamx.rules.formats.native_formats import OfText
from streamx.rules.model.extraction import MISSING
from streamx.rules.model.place import Place
from streamx.rules.model.values import Format
from streamx.rules.notations.validation import is_alias

_CONTAINERS = {list: list, abc.Sequence: list, tuple: tuple, set: set, frozenset: frozenset}
# The format that reads each type from text, and what makes the type from that format's result.
_SCALARS: dict[object, tuple[str, Callable[[Any], object]]] = {
    int: ("int", int),
    float: ("num", float),
    Decimal: ("num", Decimal),
    bool: ("bool", bool),
    date: ("date", date.fromisoformat),
    datetime: ("datetime", datetime.fromisoformat),
}


class Shape(NamedTuple):
    item: Any
    container: type | None
    is_optional: bool
    notes: tuple[object, ...]

    @property
    def is_exact(self) -> bool:
        return self.item is Decimal

    @property
    def is_number(self) -> bool:
        return self.item in (int, float, Decimal)

    @property
    def is_flat_list(self) -> bool:
        return self.container is not None and shape_of(self.item).container is None


def shape_of(hint: Any) -> Shape:
    hint, is_optional, notes = _bare(hint)
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    is_fixed_tuple = origin is tuple and arguments and arguments[-1] is not ...
    if origin not in _CONTAINERS or is_fixed_tuple:
        return Shape(hint, None, is_optional, notes)
    item, _, item_notes = _bare(arguments[0] if arguments else str)
    return Shape(item, _CONTAINERS[origin], is_optional, notes + item_notes)


def _bare(hint: Any) -> tuple[Any, bool, tuple[object, ...]]:
    """Take `Annotated`, `NewType`, aliases and `| None` off a type."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        inner, is_optional, notes = _bare(arguments[0])
        is_json = any(type(note).__name__ == "Json" for note in arguments[1:])  # From one text.
        return Any if is_json else inner, is_optional, arguments[1:] + notes
    if origin in (typing.Union, types.UnionType) and types.NoneType in arguments:
        others = tuple(argument for argument in arguments if argument is not types.NoneType)
        inner, _, notes = _bare(typing.Union[others])  # noqa: UP007
        return inner, True, notes
    if isinstance(hint, typing.NewType):
        return _bare(hint.__supertype__)
    if is_alias(hint):
        return _bare(hint.__value__)
    return hint, False, ()


def name_of(rule: Any) -> object:
    return next(iter(rule)) if isinstance(rule, dict) else rule


def keeping_time(rules: list[Any], hint: Any) -> list[Any]:
    """Change a final `date` format to `datetime` for a `datetime` field, to keep its time."""
    if hint is not datetime or not rules or name_of(rules[-1]) != "date":
        return rules
    return [*rules[:-1], "datetime" if rules[-1] == "date" else {"datetime": rules[-1]["date"]}]


def makes_list(rules: list[Any]) -> bool:
    """Whether the formats make a list out of one match."""
    for rule in rules:
        name = name_of(rule)
        settings = rule[name] if isinstance(rule, dict) and isinstance(rule[name], dict) else {}
        if name == "split" and not {"index", "join"} & {*settings}:
            return True
        if name == "regexp" and settings.get("all"):
            return True
    return bool(rules) and name_of(rules[-1]) in ("json", "js", "jmespath")


def to_type(hint: Any, rules: list[Any], gets_list: bool) -> list[Format]:
    """Return the conversions to `hint` that must follow the field's own formats."""
    if hint in (Any, object) or (hint is str and not rules):
        return []
    convert = _converter(hint, bool(rules) and callable(rules[-1]))
    if not gets_list:
        return [convert]

    def convert_each(values: Any, extraction: Any) -> Any:
        if not isinstance(values, list):
            raise ValueError("it is not a list.")
        return [convert(value, extraction) for value in values]

    return [convert_each]


def _converter(hint: Any, follows_function: bool) -> Format:
    if hint is str:
        return _as_text
    if hint in _SCALARS:
        return _scalar(hint)
    if isinstance(hint, type) and issubclass(hint, enum.Enum):
        names = dict(hint.__members__)
        return _choice({str(member.value): member for member in hint}, names, hint)
    if typing.get_origin(hint) is Literal:
        return _choice({str(value): value for value in typing.get_args(hint)}, {}, ())
    if follows_function:
        return lambda value, _: value
    return _through_pydantic(hint)


def _as_text(value: Any, _: object) -> str:
    if isinstance(value, (list, dict)):
        raise ValueError("its formats give a list or a mapping, and its type is str.")
    return str(value)


def _scalar(hint: Any) -> Format:
    name, make = _SCALARS[hint]
    [read] = native_formats.read_formats(name, Place(), hint is Decimal)

    def convert(value: Any, extraction: Any) -> Any:
        if type(value) is hint:
            return value
        if isinstance(value, (list, dict)):
            raise ValueError(f"its formats give a list or a mapping, and its type is {name}.")
        if hint is int and isinstance(value, float) and value.is_integer():
            return int(value)
        value = read(value, extraction)
        return value if value is MISSING else make(value)

    return convert


def _choice(by_value: dict[str, Any], by_name: dict[str, Any], kind: Any) -> Format:
    folded = {text.casefold(): member for text, member in (by_name | by_value).items()}

    def choose(text: str) -> Any:
        text = text.strip()
        if text in by_value:
            return by_value[text]
        if text.casefold() not in folded:
            raise ValueError(f"it is none of {', '.join(map(repr, by_value))}.")
        return folded[text.casefold()]

    of_text = OfText("choice", choose)
    return lambda value, extraction: (
        value if isinstance(value, kind) else of_text(value, extraction)
    )


def _through_pydantic(hint: Any) -> Format:
    import pydantic

    try:
        adapter = pydantic.TypeAdapter(hint)
    except pydantic.PydanticUserError:
        raise ValueError(
            f"text cannot be converted to {hint!r}. Pass a function that does it as format=."
        ) from None

    def convert(value: Any, _: object) -> Any:
        try:
            result = adapter.validate_python(value)
        except pydantic.ValidationError as error:
            raise ValueError(f"{error.errors()[0]['msg']}.") from None
        # pydantic takes any number, even a year, for seconds since 1970.
        if isinstance(result, date) and re.fullmatch(r"[+-]?[\d.]+", str(value).strip()):
            raise ValueError("it is a number. For seconds since 1970, use {datetime: X}.")
        return result

    return convert
