"""Lowering record classes: dataclasses and pydantic models whose fields carry `Css`."""

from __future__ import annotations

import dataclasses
import sys
import typing
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from streamx.rules import conversions, fields, formats, native, schema
from streamx.rules.conversions import Shape
from streamx.rules.page import Page
from streamx.rules.place import Place
from streamx.rules.readers import Value
from streamx.rules.reading import MISSING, Label
from streamx.rules.values import Converted, Format, Instance, Outside, Record, Settled


@dataclass(frozen=True, init=False, eq=False)
class Css:
    """Where a field's value is, in `Annotated[type, Css(...)]`.

    Of several selectors the first that gives a value is used. `format` is as in a rule file, and
    may be a function. With `context`, the value is that of the latest match before the record.
    """

    selectors: tuple[str, ...]
    format: object
    raw: bool
    until: str | None
    context: bool

    def __init__(
        self,
        *selectors: str,
        format: object = None,
        raw: bool = False,
        until: str | None = None,
        context: bool = False,
    ) -> None:
        vars(self).update(selectors=selectors, format=format, raw=raw, until=until, context=context)


class _Member(NamedTuple):
    name: str
    hint: Any
    notes: Sequence[object]  # The other arguments of `Annotated`.
    has_default: bool
    reads_text_itself: bool = False


def lower(cls: type) -> list[Page]:
    place = Place(f"class {cls.__qualname__}")
    if not is_record_class(cls):
        raise place.error("it is not a dataclass or a pydantic model. Put @dataclass above it.")
    selector = _setting(cls, "__css__", place)
    lowering = _Lowering(selector is not None)
    record = lowering.record(cls, "", place)
    each = None
    if selector is not None:
        with place.at("__css__").checking():
            label = Label(fields.RECORDS, selector)
            each = fields.records(label, record, _setting(cls, "__until__", place))
    drop = native.read_drop(getattr(cls, "__drop__", None), place.at("__drop__"))
    return [Page(record, each, drop, reads_urls=lowering.reads_urls)]


def is_record_class(hint: object) -> bool:
    return isinstance(hint, type) and (dataclasses.is_dataclass(hint) or _is_model(hint))


def _is_model(cls: type) -> bool:
    return "pydantic" in sys.modules and issubclass(cls, sys.modules["pydantic"].BaseModel)


def _setting(cls: type, name: str, place: Place) -> str | None:
    value = getattr(cls, name, None)
    if value is not None and not isinstance(value, str):
        raise place.at(name).error(f"expected a selector, not {value!r}.")
    return value


class _Lowering:
    def __init__(self, has_each: bool) -> None:
        self.reads_urls = False
        self._has_each = has_each
        self._unfinished: dict[type, Value] = {}  # A class may contain itself.

    def record(self, cls: type, path: str, place: Place) -> Value:
        builder = _Builder(cls, Label(path or cls.__name__, ""))
        record = Record()
        instance = self._unfinished[cls] = Instance(record, builder.maker(), builder.blame)
        for member in _members(cls, place):
            at = place.at(member.name)
            shape = conversions.shape_of(member.hint)
            css = next((n for n in (*member.notes, *shape.notes) if isinstance(n, Css)), None)
            if css is None and not is_record_class(shape.item):
                if member.has_default:
                    continue
                raise at.error('give it a selector, as in Annotated[str, Css("h1")], or a default.')
            css = css or Css()
            if css.context and (path or not self._has_each or css.until):
                raise at.error("context=True is for a field of the top class, which needs __css__.")
            name = f"{path}.{member.name}" if path else member.name
            label = Label(name, " or ".join(map(str, css.selectors)))
            builder.labels[member.name] = label
            value = _settled(self._value(css, shape, member, name, at), label, shape, member)
            record.add(member.name, Outside(value) if css.context else value)
        if not record.parts():
            raise place.error('no field has a selector, as in Annotated[str, Css("h1")].')
        if builder.takes_by_position():
            instance.count_in_order = len(builder.labels)
        return self._unfinished.pop(cls)

    def _value(self, css: Css, shape: Shape, member: _Member, name: str, place: Place) -> Value:
        if not all(isinstance(selector, str) for selector in css.selectors):
            raise place.error("Css takes selectors, and a converter as format=.")
        selectors = [fields.context_selector(s) if css.context else s for s in css.selectors]
        if is_record_class(shape.item) and css.format is None:
            return self._nested(selectors, css.until, shape, name, place)
        if css.until is not None:
            raise place.error("until= is for a field whose type is a record class.")
        rule = [] if css.format is None else css.format
        rule = list(rule) if isinstance(rule, (list, tuple)) else [rule]
        if rule:
            schema.check(rule, place.at("format"), "formats")
        rule = conversions.keeping_time(rule, shape.item)
        chain: list[Format] = formats.read_formats(rule, place.at("format"), shape.is_exact)
        self.reads_urls |= formats.reads_urls(chain)
        makes_list = shape.is_flat_list and conversions.makes_list(rule)
        with place.checking():
            if not member.reads_text_itself:
                chain += conversions.to_type(shape.item, rule, makes_list)
            many = shape.container is not None and not makes_list
            labels = [Label(name, selector) for selector in selectors or [":scope"]]
            is_number = shape.is_number and not rule and not member.reads_text_itself
            return fields.first_of(
                [fields.text_field(at, chain, many, css.raw, is_number) for at in labels]
            )

    def _nested(
        self, selectors: list[str], until: str | None, shape: Shape, name: str, place: Place
    ) -> Value:
        cls = shape.item
        own = _setting(cls, "__css__", place)
        if not selectors and own is not None:
            selectors, until = [own], until or _setting(cls, "__until__", place)
        many = shape.container is not None
        if not selectors and (many or until or cls in self._unfinished):
            raise place.error(f"give it a selector with Css(...), or {cls.__name__} a __css__.")
        record = self._unfinished.get(cls) or self.record(cls, name, place)
        if not selectors:
            return record
        with place.checking():
            labels = [Label(name, selector) for selector in selectors]
            return fields.first_of([fields.record_field(at, record, many, until) for at in labels])


def _settled(value: Value, label: Label, shape: Shape, member: _Member) -> Value:
    container = shape.container
    if container is not None and container is not list:
        value = Converted(value, [lambda items, _: container(items)], label, False)
    if member.has_default:
        return Settled(value, label, False, MISSING)
    if container is not None:
        return Settled(value, label, False, container())
    return Settled(value, label, not shape.is_optional, None)


def _members(cls: Any, place: Place) -> Iterator[_Member]:
    if _is_model(cls):
        yield from _model_members(cls)
        return
    try:
        hints = typing.get_type_hints(cls, localns={cls.__name__: cls}, include_extras=True)
    except NameError as error:
        raise place.error(f"{error}. Define that type at the top level of its module.") from None
    for field in dataclasses.fields(cls):
        if field.init:
            defaults = (field.default, field.default_factory)
            has_default = any(default is not dataclasses.MISSING for default in defaults)
            yield _Member(field.name, hints[field.name], (), has_default)


def _model_members(cls: Any) -> Iterator[_Member]:
    from pydantic import BeforeValidator, PlainValidator, WrapValidator

    cls.model_rebuild(raise_errors=False)
    validators = cls.__pydantic_decorators__.field_validators.values()
    early = {name for each in validators if each.info.mode != "after" for name in each.info.fields}
    for name, field in cls.model_fields.items():
        reads_text = name in early or any(
            isinstance(note, (BeforeValidator, PlainValidator, WrapValidator))
            for note in field.metadata
        )
        yield _Member(name, field.annotation, field.metadata, not field.is_required(), reads_text)


class _Builder:
    """Makes an instance from the values that were read."""

    def __init__(self, cls: Any, label: Label) -> None:
        self._cls = cls
        self._is_model = _is_model(cls)
        self._label = label
        self.labels: dict[object, Label] = {}

    def maker(self) -> Callable[..., object]:
        return self._validate if self._is_model else self._cls

    def takes_by_position(self) -> bool:
        """Whether the labelled fields are the first parameters of a plain `__init__`, in order."""
        code = getattr(self._cls.__init__, "__code__", None)
        has_own_new = any("__new__" in vars(base) for base in self._cls.__mro__[:-1])
        if code is None or has_own_new or type(self._cls) is not type:
            return False
        return [*code.co_varnames[1 : code.co_argcount][: len(self.labels)]] == [*self.labels]

    def _validate(self, /, **values: object) -> object:
        return self._cls.model_validate(values, by_alias=False, by_name=True)

    def blame(self, cause: Any) -> tuple[Label, str, str | None]:
        if not callable(getattr(cause, "errors", None)):
            return self._label, f"is not valid: {cause}", None
        first = cause.errors()[0]  # pydantic's errors name the field.
        label = self.labels.get(next(iter(first["loc"]), None), self._label)
        text = str(first["input"])
        return label, f"cannot be read from {text!r:.200}: {first['msg']}.", text
