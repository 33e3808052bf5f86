"""Translating record classes (dataclasses and pydantic models with `Css` fields) to the model."""

from __future__ import annotations

import dataclasses
import typing
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from streamx.rules.formats import native_formats
from streamx.rules.model.extraction import MISSING, Label
from streamx.rules.model.page import PageRules
from streamx.rules.model.place import Place
from streamx.rules.model.readers import Value
from streamx.rules.model.values import (
    Carried,
    Converted,
    Format,
    Instance,
    OrDefault,
    Outside,
    Record,
)
from streamx.rules.notations import conversions, fields, native, schema, validation
from streamx.rules.notations.building import Builder, PydanticBuilder
from streamx.rules.notations.conversions import Shape
from streamx.rules.notations.validation import Path, is_record_class


@dataclass(frozen=True, init=False, eq=False)
class Css:
    """Says where a field's value is in the page. Write it as `Annotated[type, Css(...)]`.

    Of several `selectors`, the first that gives a value is used. `format` is as in a rule file, and
    may be a function. `raw` keeps the text's white space. `until` makes a nested record a run of
    siblings that ends before a match of that selector. With `context`, the value is that of the
    latest match before the record. With `carry`, a missing value is that of the record before.
    With `parse="html"`, the match's text is the markup that a nested record is read from.

    >>> from dataclasses import dataclass
    >>> from typing import Annotated
    >>> @dataclass
    ... class Product:
    ...     name: Annotated[str, streamx.Css("h1")]
    ...     price: Annotated[float, streamx.Css("b", format="price")]
    >>> streamx.extract("<h1>Tea</h1><b>$4.50</b>", Product)
    Product(name='Tea', price=4.5)
    """

    selectors: tuple[str, ...]
    format: object
    raw: bool
    until: str | None
    context: bool
    carry: bool
    parse: str | None

    def __init__(
        self,
        *selectors: str,
        format: object = None,
        raw: bool = False,
        until: str | None = None,
        context: bool = False,
        carry: bool = False,
        parse: Literal["html"] | None = None,
    ) -> None:
        vars(self).update(selectors=selectors, format=format, raw=raw, until=until, context=context)
        vars(self).update(carry=carry, parse=parse)


class XPath(Css):
    """As `Css`, with XPath 1.0 expressions that are read inside the record.

    Of several `expressions`, the first that gives a value is used. The other arguments are as in
    `Css`.

    >>> from dataclasses import dataclass
    >>> from typing import Annotated
    >>> @dataclass
    ... class Product:
    ...     price: Annotated[int, streamx.XPath("//dt[. = 'Price']/following-sibling::dd[1]")]
    >>> streamx.extract("<dl><dt>Stock<dd>9<dt>Price<dd>4</dl>", Product)
    Product(price=4)
    """

    def __init__(
        self,
        *expressions: str,
        format: object = None,
        raw: bool = False,
        carry: bool = False,
        parse: Literal["html"] | None = None,
    ) -> None:
        super().__init__(*expressions or ["."], format=format, raw=raw, carry=carry, parse=parse)


class _Member(NamedTuple):
    name: str
    hint: Any
    has_default: bool
    paths: Sequence[Path]
    is_validated: bool  # pydantic gets its value.
    is_strict: bool = False
    has_early_validator: bool = False  # A validator of this field gets the unconverted text.
    # A model validator gets the unconverted texts, and may add fields.
    is_class_early: bool = False


class _Lowered(NamedTuple):
    """A record class in two forms: as an instance, and as input for an enclosing pydantic class.

    pydantic would run a model's validators again on an instance. So nested models stay plain input,
    and the whole record is validated once.
    """

    instance: Instance
    input: Instance
    builder: Builder


def lower(cls: type) -> list[PageRules]:
    place = Place(f"class {cls.__qualname__}")
    if not is_record_class(cls):
        raise place.error("it is not a dataclass or a pydantic model. Put @dataclass above it.")
    selector = _setting(cls, "__css__", place)
    lowering = _Lowering(selector is not None)
    record = lowering.record(cls, "", place).instance
    each = None
    if selector is not None:
        with place.at("__css__").checking():
            label = Label(fields.RECORDS, selector)
            each = fields.records(label, record, _setting(cls, "__until__", place))
    drop = native.read_drop(getattr(cls, "__drop__", None), place.at("__drop__"))
    return [PageRules(record, each, drop, reads_urls=lowering.reads_urls)]


def _setting(cls: type, name: str, place: Place) -> str | None:
    value = getattr(cls, name, None)
    if value is not None and not isinstance(value, str):
        raise place.at(name).error(f"expected a selector, not {value!r}.")
    return value


class _Lowering:
    def __init__(self, has_each: bool) -> None:
        self.reads_urls = False
        self._has_each = has_each
        self._unfinished: dict[type, _Lowered] = {}  # A class may contain itself.

    def record(self, cls: type, path: str, place: Place) -> _Lowered:
        kind = PydanticBuilder if validation.is_pydantic(cls) else Builder
        builder = kind(cls, Label(path or cls.__name__, ""))
        record = Record()
        instance, input = Instance(record, builder.blame), Instance(record, builder.blame)
        self._unfinished[cls] = _Lowered(instance, input, builder)
        for member in _members(cls, place):
            at = place.at(member.name)
            shape = conversions.shape_of(member.hint)
            css = next((note for note in shape.notes if isinstance(note, Css)), None)
            if css is None and not is_record_class(shape.item):
                if member.has_default or member.is_class_early:
                    continue
                raise at.error('give it a selector, as in Annotated[str, Css("h1")], or a default.')
            css = css or Css()
            if css.context and (path or not self._has_each or css.until):
                raise at.error("context=True is for a field of the top class, which needs __css__.")
            name = f"{path}.{member.name}" if path else member.name
            label = Label(name, " or ".join(map(str, css.selectors)))
            with at.checking():
                builder.add(member.name, label, member.paths)
                if member.is_validated and kind is Builder:
                    builder.adapters[member.name] = validation.adapter_for(member.hint)
            value = self._value(css, shape, member, builder, at)
            value = _or_default(Carried(value) if css.carry else value, label, shape, member)
            record.add(member.name, Outside(value) if css.context else value)
        if not record.parts():
            raise place.error('no field has a selector, as in Annotated[str, Css("h1")].')
        instance.make = builder.maker()
        if isinstance(builder, PydanticBuilder):
            input.make = builder.input_maker()
        if builder.takes_by_position():
            instance.count_in_order = len(builder.labels)
        return self._unfinished.pop(cls)

    def _value(
        self, css: Css, shape: Shape, member: _Member, owner: Builder, place: Place
    ) -> Value:
        name = owner.labels[member.name].field
        if not all(isinstance(selector, str) for selector in css.selectors):
            raise place.error(f"{type(css).__name__} takes selectors, and a converter as format=.")
        selectors = [fields.context_selector(s) if css.context else s for s in css.selectors]
        labels = [Label(name, selector, isinstance(css, XPath)) for selector in selectors]
        if css.parse is not None:
            return self._parsed(labels, css, shape, member, owner, place)
        if is_record_class(shape.item) and css.format is None:
            return self._nested(labels, css.until, shape, member, owner, place)
        if css.until is not None:
            raise place.error("until= is for a field whose type is a record class.")
        rule = conversions.keeping_time(_format_rule(css, place), shape.item)
        chain: list[Format] = native_formats.read_formats(rule, place.at("format"), shape.is_exact)
        self.reads_urls |= native_formats.reads_urls(chain)
        makes_list = shape.is_flat_list and conversions.makes_list(rule)
        with place.checking():
            chain += _conversion(shape, member, rule, makes_list)
            many = shape.container is not None and not makes_list
            labels = labels or [Label(name, ":scope")]
            is_number = shape.is_number and not rule and not member.has_early_validator
            is_plain = is_number and not member.is_validated
            plain = {int: "int", float: "float"}.get(shape.item, "") if is_plain else ""
            return fields.first_of(
                [fields.text_field(at, chain, many, css.raw, is_number, plain) for at in labels]
            )

    def _nested(
        self,
        labels: list[Label],
        until: str | None,
        shape: Shape,
        member: _Member,
        owner: Builder,
        place: Place,
    ) -> Value:
        cls = shape.item
        name = owner.labels[member.name].field
        own = _setting(cls, "__css__", place)
        if not labels and own is not None:
            labels, until = [Label(name, own)], until or _setting(cls, "__until__", place)
        many = shape.container is not None
        if not labels and (many or until or cls in self._unfinished):
            raise place.error(f"give it a selector with Css(...), or {cls.__name__} a __css__.")
        record = self._inner_record(cls, member, owner, place)
        if not labels:
            return record
        with place.checking():
            return fields.first_of([fields.record_field(at, record, many, until) for at in labels])

    def _parsed(
        self,
        labels: list[Label],
        css: Css,
        shape: Shape,
        member: _Member,
        owner: Builder,
        place: Place,
    ) -> Value:
        if css.parse != "html" or not (labels and is_record_class(shape.item)) or css.until:
            raise place.error('parse="html" needs a selector and a record class as the type.')
        chain = native_formats.read_formats(_format_rule(css, place), place.at("format"))
        record = self._inner_record(shape.item, member, owner, place)
        many = shape.container is not None
        with place.checking():
            return fields.first_of([fields.parsed_field(at, chain, record, many) for at in labels])

    def _inner_record(self, cls: type, member: _Member, owner: Builder, place: Place) -> Value:
        name = owner.labels[member.name].field
        lowered = self._unfinished.get(cls) or self.record(cls, name, place)
        owner.nested[member.name] = lowered.builder
        return lowered.input if _stays_input(cls, member) else lowered.instance


def _format_rule(css: Css, place: Place) -> list[Any]:
    rule = [] if css.format is None else css.format
    formats = list(rule) if isinstance(rule, (list, tuple)) else [rule]
    if formats:
        schema.check(formats, place.at("format"), "formats")
    return formats


def _stays_input(cls: Any, member: _Member) -> bool:
    """Whether pydantic is to build this nested record. A strict dataclass must be an instance."""
    if not (member.is_validated and validation.is_pydantic(cls)):
        return False
    return validation.is_model(cls) or not validation.is_strict(
        member.hint, validation.config_of(cls)
    )


def _conversion(shape: Shape, member: _Member, rule: list[Any], makes_list: bool) -> list[Format]:
    """Return the conversions that follow a field's formats, except those that pydantic must do."""
    if member.has_early_validator:
        return []
    if member.is_validated and shape.item is not str:
        is_early = member.is_class_early and not member.is_strict
        if is_early or validation.runs_code(shape.item):
            return [lambda value, _: value]  # As after any format, empty text is no value.
    return conversions.to_type(shape.item, rule, makes_list)


def _or_default(value: Value, label: Label, shape: Shape, member: _Member) -> Value:
    container = shape.container
    if container in (set, frozenset) and member.is_validated and not member.is_strict:
        container = list  # The input of a record cannot be hashed.
    if container is not None and container is not list:
        value = Converted(value, [lambda items, _: container(items)], label, False)
    if member.has_default:
        return OrDefault(value, label, False, MISSING)
    if container is not None:
        return OrDefault(value, label, False, container())
    if member.is_class_early and not shape.is_optional:
        return OrDefault(value, label, False, MISSING)
    return OrDefault(value, label, not shape.is_optional, None)


def _members(cls: Any, place: Place) -> Iterator[_Member]:
    if validation.is_pydantic(cls):
        yield from _pydantic_members(cls)
        return
    try:
        hints = typing.get_type_hints(cls, localns={cls.__name__: cls}, include_extras=True)
    except NameError as error:
        raise place.error(f"{error}. Define that type at the top level of its module.") from None
    for field in dataclasses.fields(cls):
        if field.init:
            defaults = (field.default, field.default_factory)
            has_default = any(default is not dataclasses.MISSING for default in defaults)
            hint = hints[field.name]
            yield _Member(
                field.name,
                hint,
                has_default,
                paths=[(field.name,)],
                is_validated=validation.has_notes(hint),
                is_strict=validation.is_strict(hint, {}),
                has_early_validator=validation.has_notes(hint) and validation.takes_input(hint),
            )


def _pydantic_members(cls: Any) -> Iterator[_Member]:
    for name, info in validation.fields_of(cls).items():
        hint = validation.annotated(info.annotation, info.metadata)
        is_early = validation.has_early_validator(cls, name) or validation.takes_input(hint)
        yield _Member(
            name,
            hint,
            not info.is_required(),
            paths=validation.input_paths(cls, name, info),
            is_validated=True,
            is_strict=validation.is_strict(hint, validation.config_of(cls)),
            has_early_validator=is_early,
            is_class_early=validation.has_early_validator(cls),
        )
