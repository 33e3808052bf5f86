"""Inspecting pydantic classes and annotations. pydantic is imported only if a class uses it."""

import sys
import typing
from collections.abc import Iterator, Mapping
from dataclasses import is_dataclass
from typing import Annotated, Any, Literal, TypeAlias

Path: TypeAlias = tuple[str | int, ...]  # Where a field's value stands in pydantic's input.

_LIBRARIES = ("pydantic", "pydantic_core", "annotated_types")
_TAKE_INPUT = {"BeforeValidator", "PlainValidator", "WrapValidator", "Json", "_OnErrorOmit"}


def is_model(cls: type) -> bool:
    return "pydantic" in sys.modules and issubclass(cls, sys.modules["pydantic"].BaseModel)


def is_record_class(hint: object) -> bool:
    return isinstance(hint, type) and (is_dataclass(hint) or is_model(hint))


def is_alias(hint: object) -> bool:
    """Whether `hint` was made by a `type` statement, or by its backport in typing_extensions."""
    return type(hint).__name__ == "TypeAliasType"


def is_pydantic(cls: Any) -> bool:
    """Whether it is a model or a pydantic dataclass."""
    return isinstance(cls, type) and (is_model(cls) or "__pydantic_fields__" in vars(cls))


def fields_of(cls: Any) -> dict[str, Any]:
    """Return the `FieldInfo` of each field that the class takes as input."""
    if is_model(cls):
        cls.model_rebuild(raise_errors=False)
        return dict(cls.model_fields)
    from pydantic.dataclasses import rebuild_dataclass

    rebuild_dataclass(cls, raise_errors=False)
    return {name: info for name, info in cls.__pydantic_fields__.items() if info.init is not False}


def config_of(cls: Any) -> Mapping[str, Any]:
    return getattr(cls, "model_config" if is_model(cls) else "__pydantic_config__", {})


def has_early_validator(cls: Any, field: str | None = None) -> bool:
    """Whether a validator of the field, or of the whole class, runs before pydantic's own."""
    decorators = cls.__pydantic_decorators__
    if field is None:
        every = [*decorators.model_validators.values(), *decorators.root_validators.values()]
    else:
        every = [*decorators.field_validators.values(), *decorators.validators.values()]
        every = [each for each in every if {field, "*"} & {*each.info.fields}]
    return any(each.info.mode != "after" for each in every)


def input_paths(cls: Any, name: str, info: Any) -> list[Path]:
    """Return where pydantic looks for a field, in its order."""
    alias, config = info.validation_alias, config_of(cls)
    if alias is None or config.get("validate_by_alias") is False:
        return [(name,)]
    choices = getattr(alias, "choices", [alias])
    paths = [(each,) if isinstance(each, str) else tuple(each.path) for each in choices]
    is_named_too = config.get("validate_by_name") or config.get("populate_by_name")
    return [*paths, (name,)] if is_named_too else paths


def as_input(values: Mapping[str, Any], paths: Mapping[str, Path]) -> dict[str, Any]:
    """Build pydantic's input, with each value at the path that its alias names."""
    data: dict[Any, Any] = {}
    lists = []
    for name, value in values.items():
        *outer, last = path = paths[name]
        target = data
        for key, inner in zip(outer, path[1:], strict=True):
            if key not in target and isinstance(inner, int):
                lists.append((target, key))
            target = target.setdefault(key, {})
        target[last] = value
    for target, key in reversed(lists):
        items = target[key]
        indexes = [*range(max(items) + 1), *range(min(items), 0)]
        target[key] = [items.get(index) for index in indexes]
    return data


def has_notes(hint: Any) -> bool:
    """Whether there is a constraint or a validator anywhere in the annotation."""
    return any(
        _is_of_pydantic(part) or _is_custom(part) for part, is_note in _parts(hint) if is_note
    )


def takes_input(hint: Any) -> bool:
    """Whether something in the annotation gets the value before pydantic has converted it."""
    return any(
        (_is_of_pydantic(part) and not _TAKE_INPUT.isdisjoint(_class_names(part)))
        or (is_note and _is_custom(part))
        for part, is_note in _parts(hint)
    )


def runs_code(hint: Any) -> bool:
    """Whether validating a value twice might differ from validating it once."""
    return any(
        hasattr(part, "func") or hasattr(part, "encoder") if is_note else _may_validate(part)
        for part, is_note in _parts(hint)
    )


def _may_validate(cls: Any) -> bool:
    """Whether the class may have validators, as any class with fields may."""
    has_fields = hasattr(cls, "_fields") or hasattr(cls, "__required_keys__")
    return has_fields or is_dataclass(cls) or _is_custom(cls)


def is_strict(hint: Any, config: Mapping[str, Any]) -> bool:
    notes = (part for part, is_note in _parts(hint) if is_note)
    return bool(config.get("strict")) or any(getattr(note, "strict", None) for note in notes)


def adapter_for(hint: Any) -> Any:
    """Return the `TypeAdapter` of one field of a plain dataclass."""
    import pydantic

    bare, *notes = typing.get_args(hint) if typing.get_origin(hint) is Annotated else [hint]
    # A whole `Field` would warn of the settings that only a model can use.
    hint = annotated(bare, [each for note in notes for each in _constraints(note)])
    config = None if _may_validate(bare) else pydantic.ConfigDict(arbitrary_types_allowed=True)
    try:
        return pydantic.TypeAdapter(hint, config=config)
    except pydantic.PydanticUserError as error:
        raise ValueError(f"pydantic cannot validate it. {error.message}") from None


def annotated(hint: Any, notes: list[Any]) -> Any:
    return Annotated[hint, *notes] if notes else hint


def _constraints(note: Any) -> list[Any]:
    return note.metadata if "FieldInfo" in _class_names(note) else [note]


def _parts(hint: Any, aliases: tuple[Any, ...] = ()) -> Iterator[tuple[Any, bool]]:
    """Yield each type and each piece of metadata in an annotation, with True for metadata."""
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if origin is Annotated:
        yield from ((each, True) for note in arguments[1:] for each in _constraints(note))
        inner = arguments[:1]
    elif origin is not None:
        inner = () if origin is Literal else (origin, *arguments)
    elif isinstance(hint, typing.NewType):
        inner = (hint.__supertype__,)
    elif is_alias(hint):
        inner = () if hint in aliases else (hint.__value__,)
        aliases += (hint,)
    else:
        yield hint, False
        inner = ()
    for each in inner:
        yield from _parts(each, aliases)


def _class_of(part: Any) -> type:
    return part if isinstance(part, type) else type(part)


def _class_names(part: Any) -> list[str]:
    return [each.__name__ for each in _class_of(part).__mro__]


def _is_of_pydantic(part: Any) -> bool:
    return _class_of(part).__module__.partition(".")[0] in _LIBRARIES


def _is_custom(part: Any) -> bool:
    return hasattr(part, "__get_pydantic_core_schema__") and not _is_of_pydantic(part)
